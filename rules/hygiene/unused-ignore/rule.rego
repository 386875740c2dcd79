# METADATA
# title: A suppression suppresses nothing
# custom:
#   severity: warning
#   source: suppressions
package daemonlint.rules.hygiene.unused_ignore
