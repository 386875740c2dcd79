# METADATA
# title: The kind has no such field
# custom:
#   severity: error
#   source: schema
#   fix: unsafe
package daemonlint.rules.api.unknown_field
