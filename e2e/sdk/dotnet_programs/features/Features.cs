// Uses the SDK of feature_schema.py, and prints what the stand-in was given.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using Pulumi;
using Zoo = Acme.Zoo;

var seen = new Dictionary<string, object?>();

void Note(string key, object? _)
{
    var (token, inputs, options) = Deployment.Recorded.Last();
    var (resource, invoke) = (options as CustomResourceOptions, options as InvokeOptions);
    seen[key] = new
    {
        type = token,
        inputs = Plain(inputs),
        plugin = new[] { resource?.Version ?? invoke?.Version, resource?.PluginDownloadURL ?? invoke?.PluginDownloadURL },
        id = Plain(resource?.Id),
        secrets = resource?.AdditionalSecretOutputs,
        aliases = Plain(resource?.Aliases),
    };
}

object? Plain(object? value) => value switch
{
    null or string or bool or int or double => value,
    IResolved { Secret: true } secret => new { secret = Plain(secret.Content) },
    IResolved resolved => Plain(resolved.Content),
    Alias alias => Plain(alias.Type),
    Enum number => Convert.ToInt32(number),
    InputArgs inputs => Inputs(inputs),
    IDictionary map => map.Keys.Cast<string>().ToDictionary(key => key, key => Plain(map[key])),
    IEnumerable list => list.Cast<object>().Select(Plain),
    // As the runtime reads an enum.
    _ => value.GetType().GetMethod("op_Explicit")!.Invoke(null, new[] { value }),
};

object Inputs(InputArgs inputs) => (
    from member in inputs.GetType().GetMembers(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance)
    let name = member.GetCustomAttribute<InputAttribute>()?.Name
    where name != null
    let value = (member as FieldInfo)?.GetValue(inputs) ?? (member as PropertyInfo)?.GetValue(inputs)
    where value != null
    select (name, value)).ToDictionary(input => input.name, input => Plain(input.value));

var provider = new Zoo.Provider("provider", new() { Token = "t" });
Note("provider", provider);
Note("terraformConfig", provider.TerraformConfig());
Note("cage", new Zoo.Cage("cage", new()
{
    Size = 1,
    CageValue = "c",
    Password = "",
    Hidden = null,
    Keys = new[] { "k" },
    Pins = new Dictionary<string, int> { ["snake_key"] = 1 },
    Door = new Zoo.Inputs.CageDoorArgs { Lock = new Zoo.Inputs.CageLockArgs { Kind = "bolt", Code = "1" } },
    Notes = { ["a"] = ImmutableArray.Create(new Zoo.Inputs.CageNoteArgs { Text = 7, Diet = Zoo.Diet.DietValue }) },
    Diets = { Zoo.Diet.Plants, Zoo.Diet.EqualsValue },
    Food = Zoo.Diet.Meat,
}, new() { AdditionalSecretOutputs = { "size" } }));
Note("read", Zoo.Cage.Get("read", "old", new() { Door = new Zoo.Inputs.CageDoorGetArgs() }));
Note("owl", new Zoo.Birds.Owl("owl", null, new() { Version = "9.0.0" }));

var reused = new InvokeOutputOptions();
Note("lookup", await Zoo.GetCage.InvokeAsync(new() { Name = "a", Filter = new Zoo.Inputs.GetCageFilterArgs { Name = "f" } }));
Note("lookup output", Zoo.GetCage.Invoke(new() { Name = "b", Filter = new Zoo.Inputs.GetCageFilterInputArgs() }, reused));
Note("join", await Zoo.Join.InvokeAsync("a", new() { "b" }));
Note("join output", Zoo.Join.Invoke(Output.Create("a"), invokeOptionsValue: 2));
seen["options untouched"] = reused.Version is null;

Zoo.Config.Ratio = 2;
seen["config"] = new object?[] { Zoo.Config.Region, Zoo.Config.Retries, Zoo.Config.Debug, Zoo.Config.Ratio, Zoo.Config.Zones, Zoo.Config.Proxy?.Next?.Url };
seen["overlay"] = Zoo.Cage.Greeting;
Console.WriteLine(JsonSerializer.Serialize(seen));
