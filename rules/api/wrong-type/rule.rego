# METADATA
# title: A value is of the wrong type
# custom:
#   severity: error
#   source: schema
#   fix: unsafe
package daemonlint.rules.api.wrong_type
