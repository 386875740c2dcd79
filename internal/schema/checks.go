package schema

const (
	checkFileMode = "file-mode"
	checkLabelKey = "label-key"
)

// namedCheck returns the check that the schemas call by a name, or nil.
func namedCheck(name string) func(scalar) complaint {
	switch name {
	case "dns-label":
		return dnsLabel
	case "dns-subdomain":
		return dnsSubdomain
	case "path-segment":
		return pathSegment
	case checkLabelKey:
		return labelKey
	case "label-value":
		return labelValue
	case "annotation-key":
		return annotationKey
	}
	return nil
}

func checkMap(name string, members map[string]any) complaint {
	if name != "annotations-size" {
		return complaint{}
	}
	size := 0
	for key, value := range members {
		text, _ := value.(string)
		size += len(key) + len(text)
	}
	if size > 256<<10 {
		return complaint{problem: "hold more than 256 KiB together", help: "move the large values to a ConfigMap"}
	}
	return complaint{}
}
