namespace Pulumi;

public static partial class Output
{
    public static Output<(T1, T2)> Tuple<T1, T2>(
        Input<T1> a, Input<T2> b) =>
        Tuple(a.Inner, b.Inner);
    public static Output<(T1, T2)> Tuple<T1, T2>(
        Output<T1> a, Output<T2> b) =>
        new((a.Value, b.Value), AnySecret(a, b));

    public static Output<(T1, T2, T3)> Tuple<T1, T2, T3>(
        Input<T1> a, Input<T2> b, Input<T3> c) =>
        Tuple(a.Inner, b.Inner, c.Inner);
    public static Output<(T1, T2, T3)> Tuple<T1, T2, T3>(
        Output<T1> a, Output<T2> b, Output<T3> c) =>
        new((a.Value, b.Value, c.Value), AnySecret(a, b, c));

    public static Output<(T1, T2, T3, T4)> Tuple<T1, T2, T3, T4>(
        Input<T1> a, Input<T2> b, Input<T3> c, Input<T4> d) =>
        Tuple(a.Inner, b.Inner, c.Inner, d.Inner);
    public static Output<(T1, T2, T3, T4)> Tuple<T1, T2, T3, T4>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d) =>
        new((a.Value, b.Value, c.Value, d.Value), AnySecret(a, b, c, d));

    public static Output<(T1, T2, T3, T4, T5)> Tuple<T1, T2, T3, T4, T5>(
        Input<T1> a, Input<T2> b, Input<T3> c, Input<T4> d, Input<T5> e) =>
        Tuple(a.Inner, b.Inner, c.Inner, d.Inner, e.Inner);
    public static Output<(T1, T2, T3, T4, T5)> Tuple<T1, T2, T3, T4, T5>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value), AnySecret(a, b, c, d, e));

    public static Output<(T1, T2, T3, T4, T5, T6)> Tuple<T1, T2, T3, T4, T5, T6>(
        Input<T1> a, Input<T2> b, Input<T3> c, Input<T4> d, Input<T5> e, Input<T6> f) =>
        Tuple(a.Inner, b.Inner, c.Inner, d.Inner, e.Inner, f.Inner);
    public static Output<(T1, T2, T3, T4, T5, T6)> Tuple<T1, T2, T3, T4, T5, T6>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value), AnySecret(a, b, c, d, e, f));

    public static Output<(T1, T2, T3, T4, T5, T6, T7)> Tuple<T1, T2, T3, T4, T5, T6, T7>(
        Input<T1> a, Input<T2> b, Input<T3> c, Input<T4> d, Input<T5> e, Input<T6> f, Input<T7> g) =>
        Tuple(a.Inner, b.Inner, c.Inner, d.Inner, e.Inner, f.Inner, g.Inner);
    public static Output<(T1, T2, T3, T4, T5, T6, T7)> Tuple<T1, T2, T3, T4, T5, T6, T7>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value), AnySecret(a, b, c, d, e, f, g));

    public static Output<(T1, T2, T3, T4, T5, T6, T7, T8)> Tuple<T1, T2, T3, T4, T5, T6, T7, T8>(
        Input<T1> a, Input<T2> b, Input<T3> c, Input<T4> d, Input<T5> e, Input<T6> f, Input<T7> g, Input<T8> h) =>
        Tuple(a.Inner, b.Inner, c.Inner, d.Inner, e.Inner, f.Inner, g.Inner, h.Inner);
    public static Output<(T1, T2, T3, T4, T5, T6, T7, T8)> Tuple<T1, T2, T3, T4, T5, T6, T7, T8>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g, Output<T8> h) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value, h.Value), AnySecret(a, b, c, d, e, f, g, h));

    private static bool AnySecret(params IResolved[] values) => values.Any(value => value.Secret);
}
