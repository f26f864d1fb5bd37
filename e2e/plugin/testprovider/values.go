package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// 2^53 + 1, the first integer that Pulumi's numbers cannot hold.
const beyondFloat = 9007199254740993

// plain gives a value in the JSON form of Terraform's state, with sets sorted and unknowns as "<unknown>".
func plain(value tftypes.Value, declared tftypes.Type) any {
	switch {
	case !value.IsKnown():
		return "<unknown>"
	case value.IsNull():
		return nil
	case declared.Is(tftypes.DynamicPseudoType):
		return entry{"type": value.Type(), "value": plain(value, value.Type())}
	case declared.Is(tftypes.String):
		return as[string](value)
	case declared.Is(tftypes.Bool):
		return as[bool](value)
	case declared.Is(tftypes.Number):
		number := as[big.Float](value)
		if number.IsInt() {
			return json.Number(number.Text('f', 0))
		}
		return json.Number(number.Text('f', -1))
	}
	members, elements := entry{}, []any{}
	switch declared := declared.(type) {
	case tftypes.Object:
		for name, member := range membersOf(value) {
			members[name] = plain(member, declared.AttributeTypes[name])
		}
		return members
	case tftypes.Map:
		for name, member := range membersOf(value) {
			members[name] = plain(member, declared.ElementType)
		}
		return members
	case tftypes.Tuple:
		for index, element := range as[[]tftypes.Value](value) {
			elements = append(elements, plain(element, declared.ElementTypes[index]))
		}
	case tftypes.List:
		for _, element := range as[[]tftypes.Value](value) {
			elements = append(elements, plain(element, declared.ElementType))
		}
	case tftypes.Set:
		for _, element := range as[[]tftypes.Value](value) {
			elements = append(elements, plain(element, declared.ElementType))
		}
		slices.SortFunc(elements, func(a, b any) int { return strings.Compare(text(a), text(b)) })
	}
	return elements
}

// fill decides every unknown. A string depends on the object that holds it, so that computed values
// differ between the elements of a collection, and pairing the wrong ones shows.
func fill(value tftypes.Value, seed string) tftypes.Value {
	kind := value.Type()
	if value.IsNull() {
		return value
	}
	if !value.IsKnown() {
		switch {
		case kind.Is(tftypes.String):
			return tftypes.NewValue(kind, "made-"+digest(seed))
		case kind.Is(tftypes.Number):
			return tftypes.NewValue(kind, int64(beyondFloat))
		case kind.Is(tftypes.Object{}):
			members := map[string]tftypes.Value{}
			for name, member := range kind.(tftypes.Object).AttributeTypes {
				members[name] = fill(tftypes.NewValue(member, tftypes.UnknownValue), seed+name)
			}
			return tftypes.NewValue(kind, members)
		}
		return tftypes.NewValue(kind, nil)
	}
	switch kind.(type) {
	case tftypes.Object, tftypes.Map:
		seed = digest(seed + text(plain(value, kind)))
		members := map[string]tftypes.Value{}
		for name, member := range membersOf(value) {
			members[name] = fill(member, seed+name)
		}
		return tftypes.NewValue(kind, members)
	case tftypes.List, tftypes.Set:
		elements := []tftypes.Value{}
		for _, element := range as[[]tftypes.Value](value) {
			elements = append(elements, fill(element, seed))
		}
		return tftypes.NewValue(kind, elements)
	}
	return value
}

// with gives a copy of an object in which one member has another value.
func with(object tftypes.Value, name string, value any) tftypes.Value {
	members := map[string]tftypes.Value{}
	for key, member := range membersOf(object) {
		members[key] = member
	}
	members[name] = tftypes.NewValue(members[name].Type(), value)
	return tftypes.NewValue(object.Type(), members)
}

func as[T any](value tftypes.Value) T {
	var result T
	if err := value.As(&result); err != nil {
		panic(err)
	}
	return result
}

func membersOf(object tftypes.Value) map[string]tftypes.Value {
	return as[map[string]tftypes.Value](object)
}

func keyOf(object tftypes.Value) string { return as[string](membersOf(object)["key"]) }

func text(value any) string { return string(must(json.Marshal(value))) }

func digest(value string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(value)))[:10] }
