# METADATA
# title: A required field is absent
# custom:
#   severity: error
#   source: schema
package daemonlint.rules.api.missing_field
