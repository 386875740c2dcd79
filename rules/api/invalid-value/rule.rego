# METADATA
# title: A value is outside what its field allows
# custom:
#   severity: error
#   source: schema
#   fix: unsafe
package daemonlint.rules.api.invalid_value
