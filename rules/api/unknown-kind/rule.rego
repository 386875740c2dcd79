# METADATA
# title: A built-in API group has no such kind
# custom:
#   severity: error
#   source: schema
#   fix: unsafe
package daemonlint.rules.api.unknown_kind
