package discord

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// faultsUnder lists what a refusal says of each field, as "embeds.0.title: Too long".
func faultsUnder(path string, tree json.RawMessage) (faults []string) {
	var branches map[string]json.RawMessage
	var leaves []struct {
		Message string `json:"message"`
	}
	if json.Unmarshal(tree, &branches) != nil {
		return nil
	}
	_ = json.Unmarshal(branches["_errors"], &leaves) // Only the innermost object has this field.
	for _, leaf := range leaves {
		faults = append(faults, strings.TrimLeft(path+": ", ".: ")+leaf.Message)
	}
	for _, name := range slices.Sorted(maps.Keys(branches)) {
		faults = append(faults, faultsUnder(path+"."+name, branches[name])...)
	}
	return faults
}
