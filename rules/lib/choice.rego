# METADATA
# description: Findings about fields that exclude each other.
package daemonlint.lib.choice

import data.daemonlint.lib.lists

# METADATA
# description: The findings for a map at a path that needs exactly one of the fields. The subject names it.
exactly_one(value, path, fields, subject) := set() if {
	count(object.filter(value, fields)) == 1
} else := at_most_one(value, path, fields, subject) if {
	count(object.filter(value, fields)) > 1
} else := {{
	"path": path,
	"message": sprintf("%s needs %s", [subject, lists.series(fields, "or")]),
	"help": "add one of them",
}}

# METADATA
# description: The same for a map that may also have none of them.
at_most_one(value, path, fields, subject) := {finding |
	count(object.filter(value, fields)) > 1
	present := [field | some field in fields; field in object.keys(value)]

	finding := {
		"path": array.concat(path, [present[1]]),
		"on_key": true,
		"reads": [array.concat(path, [field]) | some field in present],
		"message": sprintf("%s has %s, which exclude each other", [subject, lists.series(present, "and")]),
		"help": "keep one of them",
	}
}
