using System.Collections;

namespace Pulumi;

/// <summary>Only the stand-in has this: it lets a test look inside an input, an output or a union.</summary>
public interface IResolved
{
    object? Content { get; }
    bool Secret { get; }
}

public sealed class Output<T> : IResolved
{
    internal Output(T value, bool secret = false) => (Value, IsSecret) = (value, secret);

    internal T Value { get; }
    internal bool IsSecret { get; }
    object? IResolved.Content => Value;
    bool IResolved.Secret => IsSecret;

    public Output<U> Apply<U>(Func<T, U> func) => new(func(Value), IsSecret);
    public Output<U> Apply<U>(Func<T, Task<U>> func) => new(func(Value).Result, IsSecret);
    public Output<U> Apply<U>(Func<T, Input<U>?> func) => Then(func(Value).ToOutput());
    public Output<U> Apply<U>(Func<T, Output<U>?> func) => Then(func(Value) ?? new(default!));

    private Output<U> Then<U>(Output<U> next) => new(next.Value, IsSecret || next.IsSecret);
}

public static partial class Output
{
    public static Output<T> Create<T>(T value) => new(value);
    public static Output<T> Create<T>(Task<T> value) => new(value.Result);
    public static Output<T> CreateSecret<T>(T value) => new(value, true);
    public static Output<T> CreateSecret<T>(Task<T> value) => new(value.Result, true);
    public static Output<T> CreateSecret<T>(Output<T> value) => new(value.Value, true);
    public static Output<T> Unsecret<T>(Output<T> output) => new(output.Value);

    public static Output<ImmutableArray<T>> All<T>(params Input<T>[] inputs) => All(inputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(params Output<T>[] outputs) => All(outputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Input<T>> inputs) => All(inputs.Select(i => i.Inner));
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Output<T>> outputs) =>
        new([.. outputs.Select(o => o.Value)], outputs.Any(o => o.IsSecret));

    public static Output<string> Format(FormattableString text) =>
        new(string.Format(text.Format, [.. text.GetArguments().Select(a => a is IResolved r ? r.Content : a)]));

    public static Output<string> JsonSerialize<T>(Output<T> value, System.Text.Json.JsonSerializerOptions? options = null) =>
        value.Apply(v => System.Text.Json.JsonSerializer.Serialize(v, options));
}

public class Input<T> : IResolved
{
    private protected Input(Output<T> inner) => Inner = inner;

    internal Output<T> Inner { get; private protected set; }
    object? IResolved.Content => Inner.Value;
    bool IResolved.Secret => Inner.IsSecret;

    public static implicit operator Input<T>(T value) => new(new Output<T>(value));
    public static implicit operator Input<T>(Output<T> value) => new(value);
    public static implicit operator Output<T>(Input<T> input) => input.Inner;
}

public static class InputExtensions
{
    public static Output<T> ToOutput<T>(this Input<T>? input) => input?.Inner ?? new(default!);
    public static Output<U> Apply<T, U>(this Input<T>? input, Func<T, U> func) => input.ToOutput().Apply(func);
    public static Output<U> Apply<T, U>(this Input<T>? input, Func<T, Task<U>> func) => input.ToOutput().Apply(func);
    public static Output<U> Apply<T, U>(this Input<T>? input, Func<T, Input<U>?> func) => input.ToOutput().Apply(func);
    public static Output<U> Apply<T, U>(this Input<T>? input, Func<T, Output<U>?> func) => input.ToOutput().Apply(func);
}

public sealed class InputList<T> : Input<ImmutableArray<T>>, IEnumerable
{
    public InputList() : base(new([])) { }
    private InputList(Output<ImmutableArray<T>> items) : base(items) { }

    public void Add(params Input<T>[] inputs) => AddRange(inputs);
    public void Add(InputList<T> inputs) => AddRange(inputs);
    public void AddRange(InputList<T> inputs) => Inner = Concat(inputs).Inner;
    public InputList<T> Concat(InputList<T> other) =>
        new(Output.Tuple(Inner, other.Inner).Apply(both => both.Item1.AddRange(both.Item2)));
    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();

    private static InputList<T> Of<S>(Output<S> items) where S : IEnumerable<T> =>
        new(items.Apply(all => all.ToImmutableArray()));

    public static implicit operator InputList<T>(T value) => new[] { value };
    public static implicit operator InputList<T>(Output<T> value) => new(Output.All<T>(new[] { value }));
    public static implicit operator InputList<T>(Input<T> value) => value.Inner;
    public static implicit operator InputList<T>(T[] values) => Of(Output.Create(values));
    public static implicit operator InputList<T>(Output<T>[] values) => new(Output.All<T>(values));
    public static implicit operator InputList<T>(Input<T>[] values) => new(Output.All<T>(values));
    public static implicit operator InputList<T>(List<T> values) => values.ToArray();
    public static implicit operator InputList<T>(List<Output<T>> values) => values.ToArray();
    public static implicit operator InputList<T>(List<Input<T>> values) => values.ToArray();
    public static implicit operator InputList<T>(ImmutableArray<T> values) => values.ToArray();
    public static implicit operator InputList<T>(ImmutableArray<Output<T>> values) => values.ToArray();
    public static implicit operator InputList<T>(ImmutableArray<Input<T>> values) => values.ToArray();
    public static implicit operator InputList<T>(Output<T[]> values) => Of(values);
    public static implicit operator InputList<T>(Output<List<T>> values) => Of(values);
    public static implicit operator InputList<T>(Output<IEnumerable<T>> values) => Of(values);
    public static implicit operator InputList<T>(Output<ImmutableArray<T>> values) => new(values);
}

public sealed class InputMap<V> : Input<ImmutableDictionary<string, V>>, IEnumerable
{
    public InputMap() : base(new(ImmutableDictionary<string, V>.Empty)) { }
    private InputMap(Output<ImmutableDictionary<string, V>> entries) : base(entries) { }

    public Input<V> this[string key] { set => Add(key, value); }
    public void Add(string key, Input<V> value) =>
        Inner = Output.Tuple(Inner, value.Inner).Apply(both => both.Item1.SetItem(key, both.Item2));
    public void Add(InputMap<V> values) => AddRange(values);
    public void AddRange(InputMap<V> values) => Inner = Merge(this, values).Inner;
    public static InputMap<V> Merge(InputMap<V> first, InputMap<V> second) =>
        new(Output.Tuple(first.Inner, second.Inner).Apply(both => both.Item1.SetItems(both.Item2)));
    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();

    private static InputMap<V> Of<S>(Output<S> entries) where S : IDictionary<string, V> =>
        new(entries.Apply(all => all.ToImmutableDictionary()));

    public static implicit operator InputMap<V>(Dictionary<string, V> values) => Of(Output.Create(values));
    public static implicit operator InputMap<V>(ImmutableDictionary<string, V> values) => Of(Output.Create(values));
    public static implicit operator InputMap<V>(Output<Dictionary<string, V>> values) => Of(values);
    public static implicit operator InputMap<V>(Output<IDictionary<string, V>> values) => Of(values);
    public static implicit operator InputMap<V>(Output<ImmutableDictionary<string, V>> values) => new(values);
}

public readonly struct Union<T0, T1> : IResolved
{
    private Union(object? value) => Value = value!;

    public object Value { get; }
    object? IResolved.Content => Value;
    bool IResolved.Secret => false;

    public static Union<T0, T1> FromT0(T0 input) => new(input);
    public static Union<T0, T1> FromT1(T1 input) => new(input);
    public static implicit operator Union<T0, T1>(T0 value) => FromT0(value);
    public static implicit operator Union<T0, T1>(T1 value) => FromT1(value);
}

public sealed class InputUnion<T0, T1> : Input<Union<T0, T1>>
{
    private InputUnion(Output<Union<T0, T1>> value) : base(value) { }

    public static implicit operator InputUnion<T0, T1>(Union<T0, T1> value) => new(Output.Create(value));
    public static implicit operator InputUnion<T0, T1>(T0 value) => Union<T0, T1>.FromT0(value);
    public static implicit operator InputUnion<T0, T1>(T1 value) => Union<T0, T1>.FromT1(value);
    public static implicit operator InputUnion<T0, T1>(Input<T0> value) => value.Inner;
    public static implicit operator InputUnion<T0, T1>(Input<T1> value) => value.Inner;
    public static implicit operator InputUnion<T0, T1>(Output<Union<T0, T1>> value) => new(value);
    public static implicit operator InputUnion<T0, T1>(Output<T0> value) => new(value.Apply(Union<T0, T1>.FromT0));
    public static implicit operator InputUnion<T0, T1>(Output<T1> value) => new(value.Apply(Union<T0, T1>.FromT1));
}
