# METADATA
# description: Quantities such as 500m and 1Gi, by value.
package daemonlint.lib.quantity

# METADATA
# description: |
#   A quantity in thousandths, rounded up as the API server stores a resource.
#   The subtraction keeps a binary fraction, as of 0.1, from being rounded up too.
millis(amount) := to_number(trim_suffix(amount, suffix)) * _thousandths[suffix] if {
	# A whole number with a usual suffix is spared `units.parse`, which is slow.
	suffix := trim_left(amount, "0123456789")
} else := ceil((value * 1000) - 0.0000001) if {
	value := _value(amount)
	value != 0
} else := _value(amount)

_thousandths := {"m": 1, "": 1000, "Mi": 1048576000, "Gi": 1073741824000}

_value(amount) := amount if {
	is_number(amount)
} else := 0 if {
	# The server reads a suffix with no number as zero.
	regex.match(`^[+-]?\.?([numkMGTPE]|[KMGTP]i)?$`, amount)
} else := units.parse(replace(replace(replace(trim_space(amount), "n", "e-9"), "u", "e-6"), "+", ""))

# METADATA
# description: Thousandths of a resource, written as a quantity.
text(resource, thousandths) := sprintf("%dMi", [thousandths / 1048576000]) if {
	resource != "cpu"
	thousandths % 1048576000 == 0
} else := sprintf("%d", [thousandths / 1000]) if {
	thousandths % 1000 == 0
} else := sprintf("%dm", [thousandths])
