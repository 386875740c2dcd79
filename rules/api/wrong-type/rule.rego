# METADATA
# title: A value is of the wrong type
# custom:
#   severity: error
#   source: schema
package daemonlint.rules.api.wrong_type
