package internal

import (
	"context"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// The methods of the SDK's outputs call these. A closure in each of many thousand methods would take much longer to
// compile. For the same reason, those methods are not inlined into the wrappers that the compiler makes for them.

// Field gives a field of the struct that an output holds, or points to.
func Field(o pulumi.Output, name string) pulumi.Output {
	field := fieldOf(o, name)
	return apply(context.Background(), o, field.Type, func(v reflect.Value) reflect.Value {
		return reflect.Indirect(v).FieldByIndex(field.Index)
	})
}

// OptionalField gives nil for a nil pointer, and otherwise the field or its address.
func OptionalField(o pulumi.Output, name string, takesAddress bool) pulumi.Output {
	field := fieldOf(o, name)
	result := field.Type
	if takesAddress {
		result = reflect.PointerTo(result)
	}
	return apply(context.Background(), o, result, func(v reflect.Value) reflect.Value {
		if v.IsNil() {
			return reflect.Zero(result)
		}
		if takesAddress {
			return v.Elem().FieldByIndex(field.Index).Addr()
		}
		return v.Elem().FieldByIndex(field.Index)
	})
}

// Address gives a pointer to a copy of the value.
func Address(ctx context.Context, o pulumi.Output) pulumi.Output {
	return apply(ctx, o, reflect.PointerTo(o.ElementType()), func(v reflect.Value) reflect.Value {
		pointer := reflect.New(v.Type())
		pointer.Elem().Set(v)
		return pointer
	})
}

// Elem gives what a pointer points to, and the zero value for nil.
func Elem(o pulumi.Output) pulumi.Output {
	result := o.ElementType().Elem()
	return apply(context.Background(), o, result, func(v reflect.Value) reflect.Value {
		return orZero(v.Elem(), result)
	})
}

// Index gives an element of a slice or of a map.
func Index(o pulumi.Output, key pulumi.Input) pulumi.Output {
	result := o.ElementType().Elem()
	return apply(context.Background(), pulumi.All(o, key), result, func(both reflect.Value) reflect.Value {
		collection, at := both.Index(0).Elem(), both.Index(1).Elem()
		if collection.Kind() == reflect.Map {
			return orZero(collection.MapIndex(reflect.ValueOf(at.String())), result)
		}
		return collection.Index(int(at.Int()))
	})
}

func fieldOf(o pulumi.Output, name string) reflect.StructField {
	owner := o.ElementType()
	if owner.Kind() == reflect.Pointer {
		owner = owner.Elem()
	}
	field, _ := owner.FieldByName(name)
	return field
}

func orZero(v reflect.Value, of reflect.Type) reflect.Value {
	if v.IsValid() {
		return v
	}
	return reflect.Zero(of)
}

// apply is ApplyT with a function whose result has this type, from which Pulumi chooses the type of the new output.
func apply(ctx context.Context, o pulumi.Output, result reflect.Type, f func(reflect.Value) reflect.Value) pulumi.Output {
	parameters := []reflect.Type{reflect.TypeOf(&ctx).Elem(), o.ElementType()}
	signature := reflect.FuncOf(parameters, []reflect.Type{result}, false)
	applier := reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{f(args[1])}
	})
	return o.ApplyTWithContext(ctx, applier.Interface())
}
