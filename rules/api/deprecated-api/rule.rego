# METADATA
# title: The API version is deprecated
# custom:
#   severity: warning
#   source: schema
package daemonlint.rules.api.deprecated_api
