# METADATA
# title: Kubernetes no longer serves the API version
# custom:
#   severity: error
#   source: schema
package daemonlint.rules.api.removed_api
