// Package internal holds what the resources and functions of this SDK have in common.
package internal

import (
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

// Plugin is the provider plugin that an SDK was generated for.
type Plugin struct {
	Name        string
	Version     string
	DownloadURL string

	modules map[string]*module
}

// ResourceOptions puts the plugin's version and address before opts, so that opts win.
func (p *Plugin) ResourceOptions(opts []pulumi.ResourceOption, more ...pulumi.ResourceOption) []pulumi.ResourceOption {
	all := []pulumi.ResourceOption{pulumi.Version(p.Version), pulumi.PluginDownloadURL(p.DownloadURL)}
	return append(append(all, more...), opts...)
}

func (p *Plugin) invokeOptions(opts []pulumi.InvokeOption) []pulumi.InvokeOption {
	return append([]pulumi.InvokeOption{pulumi.Version(p.Version), pulumi.PluginDownloadURL(p.DownloadURL)}, opts...)
}

// Invoke calls a function and waits for its result.
func (p *Plugin) Invoke(ctx *pulumi.Context, token string, args, result any, opts []pulumi.InvokeOption) error {
	// Context.Invoke fails on a result that holds a secret, as many data sources' results do.
	_, err := ctx.InvokePackageRaw(token, args, result, "", p.invokeOptions(opts)...)
	return err
}

// InvokeOutput calls a function once its arguments are known. The result has the type of output.
func (p *Plugin) InvokeOutput(
	ctx *pulumi.Context, token string, args any, output pulumi.Output, opts []pulumi.InvokeOption,
) pulumi.Output {
	// Only recent releases of Pulumi wait for the arguments, and pass on their secrecy and their dependencies.
	arguments := pulumi.ToOutputWithContext(ctx.Context(), untyped(reflect.ValueOf(args)))
	return apply(ctx.Context(), arguments, reflect.TypeOf(output), func(resolved reflect.Value) reflect.Value {
		awaited, _ := internals.UnsafeAwaitOutput(ctx.Context(), arguments)
		all := pulumi.InvokeOutputOptions{InvokeOptions: append(p.invokeOptions(opts), pulumi.DependsOn(awaited.Dependencies))}
		return reflect.ValueOf(ctx.InvokeOutput(token, resolved.Interface(), output, all))
	})
}

// untyped turns structs of inputs into maps. Resolved as structs, their unset fields would become zeros.
func untyped(value reflect.Value) pulumi.Input {
	if !value.IsValid() {
		return pulumi.Map{}
	}
	input, _ := value.Interface().(pulumi.Input)
	if _, isOutput := input.(pulumi.Output); isOutput || input == nil {
		return input
	}
	value = reflect.Indirect(reflect.ValueOf(input))
	if !value.IsValid() || (value.Kind() == reflect.Map || value.Kind() == reflect.Slice) && value.IsNil() {
		return nil
	}
	switch value.Kind() {
	case reflect.Struct:
		fields := pulumi.Map{}
		for i := 0; i < value.NumField(); i++ {
			if name := value.Type().Field(i).Tag.Get("pulumi"); name != "" {
				fields[name] = untyped(value.Field(i))
			}
		}
		return fields
	case reflect.Map:
		entries := pulumi.Map{}
		for _, key := range value.MapKeys() {
			entries[key.String()] = untyped(value.MapIndex(key))
		}
		return entries
	case reflect.Slice:
		items := make(pulumi.Array, value.Len())
		for i := range items {
			items[i] = untyped(value.Index(i))
		}
		return items
	}
	return input
}

// Only unwraps a result that is not an object, which travels as the one entry of a map.
func Only[T any](result map[string]T) (value T) {
	for _, value = range result {
		break
	}
	return value
}

// Wrapped is the output of a function whose result is not an object.
type Wrapped[T any] struct{ *pulumi.OutputState }

// ElementType is the map that Only unwraps.
func (Wrapped[T]) ElementType() reflect.Type {
	return reflect.TypeOf(map[string]T{})
}

// Aliases gives a resource its former types.
func Aliases(tokens ...string) pulumi.ResourceOption {
	aliases := make([]pulumi.Alias, len(tokens))
	for i, token := range tokens {
		aliases[i].Type = pulumi.String(token)
	}
	return pulumi.Aliases(aliases)
}

// Secrets marks outputs as secret.
func Secrets(names ...string) pulumi.ResourceOption {
	return pulumi.AdditionalSecretOutputs(names)
}

// Missing reports a required input that was not set.
func Missing(field string) error {
	return fmt.Errorf("invalid value for required argument '%s'", field)
}

// RegisterResource lets the runtime rebuild a resource from a reference to it.
func (p *Plugin) RegisterResource(token string, create func() pulumi.Resource) {
	path := strings.Split(token, ":")[1]
	if p.modules == nil {
		p.modules = map[string]*module{}
	}
	if p.modules[path] == nil {
		p.modules[path] = &module{semver.MustParse(p.Version), map[string]func() pulumi.Resource{}}
		pulumi.RegisterResourceModule(p.Name, path, p.modules[path])
	}
	p.modules[path].types[token] = create
}

// RegisterProvider lets the runtime rebuild a provider from a reference to it.
func (p *Plugin) RegisterProvider(token string, create func() pulumi.Resource) {
	types := map[string]func() pulumi.Resource{token: create}
	pulumi.RegisterResourcePackage(p.Name, &module{semver.MustParse(p.Version), types})
}

type module struct {
	version semver.Version
	types   map[string]func() pulumi.Resource
}

func (m *module) Version() semver.Version {
	return m.version
}

func (m *module) Construct(ctx *pulumi.Context, name, token, urn string) (pulumi.Resource, error) {
	create, known := m.types[token]
	if !known {
		return nil, fmt.Errorf("unknown resource type: %s", token)
	}
	resource := create()
	return resource, ctx.RegisterResource(token, name, nil, resource, pulumi.URN_(urn))
}

func (m *module) ConstructProvider(ctx *pulumi.Context, name, token, urn string) (pulumi.ProviderResource, error) {
	resource, err := m.Construct(ctx, name, token, urn)
	if err != nil {
		return nil, err
	}
	return resource.(pulumi.ProviderResource), nil
}

// Scalar is what a default can be.
type Scalar interface {
	string | bool | int | float64
}

// Env parses the first of the environment variables that is set. It gives nil if none is, or if the text is no T.
func Env[T Scalar](names ...string) *T {
	for _, name := range names {
		if text, set := os.LookupEnv(name); set {
			return parse[T](text)
		}
	}
	return nil
}

// EnvOr is Env with a fallback.
func EnvOr[T Scalar](fallback T, names ...string) *T {
	if value := Env[T](names...); value != nil {
		return value
	}
	return &fallback
}

// Setting reads a configuration key of the stack. It falls back on a default, and then on the zero value.
func Setting[T Scalar](ctx *pulumi.Context, key string, fallback *T) (zero T) {
	if text, err := config.Try(ctx, key); err == nil {
		if value := parse[T](text); value != nil {
			return *value
		}
	}
	if fallback != nil {
		return *fallback
	}
	return zero
}

// IsZero tells whether a field that cannot be nil was left unset.
func IsZero[T comparable](value T) bool {
	var zero T
	return value == zero
}

func parse[T Scalar](text string) *T {
	var value T
	var err error
	switch target := any(&value).(type) {
	case *string:
		*target = text
	case *bool:
		*target, err = strconv.ParseBool(text)
	case *int:
		*target, err = strconv.Atoi(text)
	case *float64:
		*target, err = strconv.ParseFloat(text, 64)
	}
	if err != nil {
		return nil
	}
	return &value
}
