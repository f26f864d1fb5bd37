using System;
using Pulumi;

namespace Pulumi.Package
{
    /// <summary>What the resources and functions of this SDK have in common.</summary>
    internal static partial class Utilities
    {
        /// <summary>The first of these environment variables that is set.</summary>
        public static string? GetEnv(params string[] names)
        {
            foreach (var name in names)
            {
                if (global::System.Environment.GetEnvironmentVariable(name) is { } value)
                {
                    return value;
                }
            }
            return null;
        }

        public static bool? GetEnvBoolean(params string[] names) => GetEnv(names) switch
        {
            "1" or "t" or "T" or "true" or "TRUE" or "True" => true,
            "0" or "f" or "F" or "false" or "FALSE" or "False" => false,
            _ => null,
        };

        public static int? GetEnvInt32(params string[] names) =>
            int.TryParse(GetEnv(names), global::System.Globalization.NumberStyles.Integer, Invariant, out var value) ? value : null;

        public static double? GetEnvDouble(params string[] names) =>
            double.TryParse(GetEnv(names), global::System.Globalization.NumberStyles.Float, Invariant, out var value) ? value : null;

        private static global::System.IFormatProvider Invariant => global::System.Globalization.CultureInfo.InvariantCulture;

        // An input that is not set stays so.
        public static Input<T>? Secret<T>(Input<T>? value) => value is null ? null : (Input<T>)Hide(value);

        public static InputList<T>? Secret<T>(InputList<T>? value) => value is null ? null : (InputList<T>)Hide(value);

        public static InputMap<T>? Secret<T>(InputMap<T>? value) => value is null ? null : (InputMap<T>)Hide(value);

        public static InputUnion<T, U>? Secret<T, U>(InputUnion<T, U>? value) =>
            value is null ? null : (InputUnion<T, U>)Hide(value);

        public static object? Secret(object? value) => value is null ? null : global::Pulumi.Output.CreateSecret(value);

        private static Output<T> Hide<T>(Input<T> value) => global::Pulumi.Output.CreateSecret<T>(value.ToOutput());

        /// <summary>A copy, since a program may pass the same options to another package.</summary>
        private static T WithPlugin<T>(T? options, string version, string? downloadUrl)
            where T : global::Pulumi.InvokeOptions, new()
        {
            const global::System.Reflection.BindingFlags hidden =
                global::System.Reflection.BindingFlags.Instance | global::System.Reflection.BindingFlags.NonPublic;
            var copy = options is null ? new T() : (T)typeof(object).GetMethod("MemberwiseClone", hidden)!.Invoke(options, null)!;
            copy.Version ??= version;
            copy.PluginDownloadURL ??= downloadUrl;
            return copy;
        }

        /// <summary>A configuration variable: read anew each time, until a program sets it.</summary>
        public sealed class Setting<T>
        {
            private Func<T> _read;

            public Setting(Func<T> read) => _read = read;

            public T Value
            {
                get => _read();
                set => _read = () => value;
            }
        }
    }
}
