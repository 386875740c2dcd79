# METADATA
# title: A label has no value
# custom:
#   severity: warning
#   source: schema
package daemonlint.rules.yaml.null_label
