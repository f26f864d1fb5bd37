// Prints, as JSON, what the Pulumi runtime and a program can find in an SDK's assembly.
using System;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using Pulumi;

const BindingFlags Own = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
var nullability = new NullabilityInfoContext();

string Spell(NullabilityInfo info)
{
    var name = (Nullable.GetUnderlyingType(info.Type) ?? info.Type).ToString().Split('`')[0];
    var arguments = info.GenericTypeArguments.Length == 0 ? "" : $"<{string.Join(", ", info.GenericTypeArguments.Select(Spell))}>";
    return name + arguments + (info.ReadState == NullabilityState.Nullable ? "?" : "");
}

string Parameters(MethodBase method) =>
    string.Join(", ", method.GetParameters().Select(p => $"{Spell(nullability.Create(p))} {p.Name}{(p.IsOptional ? " =" : "")}"));

string? Declaration(MemberInfo member) => member switch
{
    FieldInfo { IsPublic: true } field => $"{Spell(nullability.Create(field))} {field.Name}",
    PropertyInfo property when property.GetMethod!.IsPublic =>
        $"{Spell(nullability.Create(property))} {property.Name} {(property.GetSetMethod() is null ? "get" : "set")}",
    ConstructorInfo { IsPublic: true } constructor => $"new({Parameters(constructor)})",
    MethodInfo { IsPublic: true, IsSpecialName: false } method =>
        $"{(method.IsStatic ? "static " : "")}{Spell(nullability.Create(method.ReturnParameter))} {method.Name}({Parameters(method)})",
    _ => null,
};

object Describe(Type type) => new
{
    parent = type.BaseType?.Name,
    token = type.GetCustomAttribute<ResourceTypeAttribute>()?.Type,
    version = type.GetCustomAttribute<ResourceTypeAttribute>()?.Version,
    inputs = type.GetMembers(Own).Select(member => member.GetCustomAttribute<InputAttribute>())
        .Where(input => input != null).ToDictionary(input => input!.Name, input => new { required = input!.IsRequired, json = input.Json }),
    outputs = type.GetProperties(Own).Where(property => property.SetMethod != null)
        .Select(property => property.GetCustomAttribute<OutputAttribute>()?.Name).Where(name => name != null),
    constructor = type.GetCustomAttribute<OutputTypeAttribute>() is null ? null : type.GetConstructors(Own)
        .Single(constructor => constructor.GetCustomAttribute<OutputConstructorAttribute>() != null).GetParameters().Select(p => p.Name),
    members = type.GetMembers(Own).Select(Declaration).Where(text => text != null),
};

Console.WriteLine(JsonSerializer.Serialize(Assembly.LoadFrom(args[0]).GetExportedTypes().ToDictionary(type => type.FullName!, Describe)));
