# METADATA
# title: kubectl cannot read the file
# custom:
#   severity: error
#   source: reader
package daemonlint.rules.yaml.yaml_syntax
