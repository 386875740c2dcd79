# METADATA
# title: A file mode is read as decimal
# custom:
#   severity: warning
#   source: schema
#   fix: unsafe
package daemonlint.rules.yaml.decimal_file_mode
