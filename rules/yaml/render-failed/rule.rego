# METADATA
# title: A kustomization or chart does not build
# custom:
#   severity: error
#   source: reader
package daemonlint.rules.yaml.render_failed
