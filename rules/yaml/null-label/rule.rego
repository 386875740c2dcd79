# METADATA
# title: A label or annotation has no value
# custom:
#   severity: warning
#   source: schema
package daemonlint.rules.yaml.null_label
