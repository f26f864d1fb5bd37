using System.Text.Json;

namespace Pulumi;

public class Deployment
{
    public static DeploymentInstance Instance { get; } = new();

    /// <summary>Only the stand-in has this: every registration, invoke and call so far.</summary>
    public static List<(string Token, InputArgs Args, object? Options)> Recorded { get; } = [];

    public static Task<int> RunAsync(Action action) => RunAsync(() => Task.Run(action));
    public static Task<int> RunAsync(Func<IDictionary<string, object?>> func) => RunAsync(() => Task.Run(func));
    public static Task<int> RunAsync(Func<Task<IDictionary<string, object?>>> func) => RunAsync((Func<Task>)func);

    public static async Task<int> RunAsync(Func<Task> func)
    {
        await func();
        return 0;
    }
}

public sealed class DeploymentInstance
{
    public string StackName => "stack";
    public string ProjectName => "project";
    public bool IsDryRun => false;

    public Task<T> InvokeAsync<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Task.FromResult(Record<T>(token, args, options).Value);
    public Output<T> Invoke<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Record<T>(token, args, options);
    public Output<T> Invoke<T>(string token, InvokeArgs args, InvokeOutputOptions options) =>
        Record<T>(token, args, options);

    public Task<T> InvokeSingleAsync<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        InvokeAsync<T>(token, args, options);
    public Output<T> InvokeSingle<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Record<T>(token, args, options);
    public Output<T> InvokeSingle<T>(string token, InvokeArgs args, InvokeOutputOptions options) =>
        Record<T>(token, args, options);

    public Output<T> Call<T>(string token, CallArgs args, Resource? self = null, CallOptions? options = null) =>
        Record<T>(token, args, options);

    private static Output<T> Record<T>(string token, InputArgs args, object? options)
    {
        Deployment.Recorded.Add((token, args, options));
        return new(default!);
    }
}

/// <summary>Reads the JSON object in PULUMI_CONFIG.</summary>
public sealed class Config(string? name = null)
{
    public string? Get(string key) => JsonSerializer
        .Deserialize<Dictionary<string, string>>(Environment.GetEnvironmentVariable("PULUMI_CONFIG") ?? "{}")!
        .GetValueOrDefault($"{name ?? "project"}:{key}");

    public bool? GetBoolean(string key) => GetObject<bool?>(key);
    public int? GetInt32(string key) => GetObject<int?>(key);
    public double? GetDouble(string key) => GetObject<double?>(key);
    public Output<string>? GetSecret(string key) => Get(key) is { } text ? Output.CreateSecret(text) : null;

    [return: System.Diagnostics.CodeAnalysis.MaybeNull]
    public T GetObject<T>(string key) => Get(key) is { } text ? JsonSerializer.Deserialize<T>(text) : default;

    public string Require(string key) => Get(key) ?? throw new KeyNotFoundException(key);
    public bool RequireBoolean(string key) => RequireObject<bool>(key);
    public int RequireInt32(string key) => RequireObject<int>(key);
    public double RequireDouble(string key) => RequireObject<double>(key);
    public T RequireObject<T>(string key) => JsonSerializer.Deserialize<T>(Require(key))!;
    public Output<string> RequireSecret(string key) => Output.CreateSecret(Require(key));
    public Output<bool> RequireSecretBoolean(string key) => Output.CreateSecret(RequireBoolean(key));
    public Output<int> RequireSecretInt32(string key) => Output.CreateSecret(RequireInt32(key));
    public Output<double> RequireSecretDouble(string key) => Output.CreateSecret(RequireDouble(key));
    public Output<T> RequireSecretObject<T>(string key) => Output.CreateSecret(RequireObject<T>(key));
}
