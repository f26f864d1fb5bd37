namespace Pulumi;

public abstract class InputArgs;

public abstract class ResourceArgs : InputArgs
{
    public static readonly ResourceArgs Empty = new None();
    private sealed class None : ResourceArgs;
}

public abstract class InvokeArgs : InputArgs
{
    public static readonly InvokeArgs Empty = new None();
    private sealed class None : InvokeArgs;
}

public abstract class CallArgs : InputArgs
{
    public static readonly CallArgs Empty = new None();
    private sealed class None : CallArgs;
}

public class Resource
{
    private readonly string type, name;

    private protected Resource(string type, string name) => (this.type, this.name) = (type, name);

    public Output<string> Urn => Output.Create($"urn:pulumi:stack::project::{type}::{name}");
    public string GetResourceType() => type;
    public string GetResourceName() => name;
}

public class CustomResource : Resource
{
    public CustomResource(string type, string name, ResourceArgs? args, CustomResourceOptions? options = null)
        : base(type, name) => Deployment.Recorded.Add((type, args ?? ResourceArgs.Empty, options));

    public Output<string> Id => Output.Create($"{GetResourceName()}-id");
}

public class ProviderResource(string package, string name, ResourceArgs args, CustomResourceOptions? options = null)
    : CustomResource($"pulumi:providers:{package}", name, args, options);

public sealed class Alias
{
    public string? Urn { get; set; }
    public Input<string>? Name { get; set; }
    public Input<string>? Type { get; set; }
}

public sealed class CustomTimeouts
{
    public TimeSpan? Create { get; set; }
    public TimeSpan? Update { get; set; }
    public TimeSpan? Delete { get; set; }
}

public abstract class ResourceOptions
{
    public Input<string>? Id { get; set; }
    public Resource? Parent { get; set; }
    public ProviderResource? Provider { get; set; }
    public InputList<Resource> DependsOn { get; set; } = new();
    public bool? Protect { get; set; }
    public bool? RetainOnDelete { get; set; }
    public CustomTimeouts? CustomTimeouts { get; set; }
    public List<string> IgnoreChanges { get; set; } = [];
    public List<string> ReplaceOnChanges { get; set; } = [];
    public List<Input<Alias>> Aliases { get; set; } = [];
    public string? Version { get; set; }
    public string? PluginDownloadURL { get; set; }
}

public sealed class CustomResourceOptions : ResourceOptions
{
    public bool? DeleteBeforeReplace { get; set; }
    public string? ImportId { get; set; }
    public List<string> AdditionalSecretOutputs { get; set; } = [];

    /// <summary>Merges the options that SDKs set. The rest come from the second.</summary>
    public static CustomResourceOptions Merge(CustomResourceOptions? options1, CustomResourceOptions? options2)
    {
        var (first, merged) = (options1 ?? new(), (CustomResourceOptions)(options2 ?? new()).MemberwiseClone());
        merged.Id ??= first.Id;
        merged.Version ??= first.Version;
        merged.PluginDownloadURL ??= first.PluginDownloadURL;
        merged.Aliases = [.. first.Aliases, .. merged.Aliases];
        merged.AdditionalSecretOutputs = [.. first.AdditionalSecretOutputs, .. merged.AdditionalSecretOutputs];
        return merged;
    }
}

public class InvokeOptions
{
    public Resource? Parent { get; set; }
    public ProviderResource? Provider { get; set; }
    public string? Version { get; set; }
    public string? PluginDownloadURL { get; set; }
}

public class InvokeOutputOptions : InvokeOptions
{
    public InputList<Resource> DependsOn { get; set; } = new();
}

public class CallOptions;
