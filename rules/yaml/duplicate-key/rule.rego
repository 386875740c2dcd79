# METADATA
# title: A key is set twice, and one value is lost
# custom:
#   severity: warning
#   source: reader
package daemonlint.rules.yaml.duplicate_key
