//! The methods that a program defines for itself, since Java's library lacks them.

use crate::print::phrase::Need;

pub const ALL_VALUES: Need = Need::Helper {
    imports: &["com.pulumi.core.Output", "java.util.Map", "java.util.TreeMap"],
    code: r#"static <T> Output<Map<String, T>> allValues(Map<String, Output<T>> outputs) {
    return Output.all(outputs.values()).applyValue(values -> {
        var all = new TreeMap<String, T>();
        outputs.keySet().forEach(key -> all.put(key, values.get(all.size())));
        return all;
    });
}"#,
};

pub const CAST: Need = Need::Helper {
    imports: &[],
    code: r#"@SuppressWarnings("unchecked")
static <T> T cast(Object value) {
    return (T) value;
}"#,
};

pub const CONCAT: Need = Need::Helper {
    imports: &["java.util.ArrayList", "java.util.List"],
    code: r#"@SafeVarargs
static <T> List<T> concat(List<T>... lists) {
    var all = new ArrayList<T>();
    for (var list : lists) {
        all.addAll(list);
    }
    return all;
}"#,
};

pub const DIGEST: Need = Need::Helper {
    imports: &["java.security.MessageDigest"],
    code: r#"static byte[] digest(String algorithm, byte[] data) {
    try {
        return MessageDigest.getInstance(algorithm).digest(data);
    } catch (Exception error) {
        throw new IllegalStateException(error);
    }
}"#,
};

pub const INDEXED: Need = Need::Helper {
    imports: &["java.util.List", "java.util.Map", "java.util.stream.IntStream"],
    code: r#"static <T> List<Map.Entry<Integer, T>> indexed(List<T> items) {
    return IntStream.range(0, items.size()).mapToObj(index -> Map.entry(index, items.get(index))).toList();
}"#,
};

pub const MAP_OF: Need = Need::Helper {
    imports: &["java.util.Map", "java.util.TreeMap"],
    code: r#"@SuppressWarnings("unchecked")
static <T> Map<String, T> mapOf(Object... keysAndValues) {
    var map = new TreeMap<String, T>();
    for (var index = 0; index < keysAndValues.length; index += 2) {
        map.put((String) keysAndValues[index], (T) keysAndValues[index + 1]);
    }
    return map;
}"#,
};

pub const MERGE: Need = Need::Helper {
    imports: &["java.util.Map", "java.util.TreeMap"],
    code: r#"@SafeVarargs
static <T> Map<String, T> merge(Map<String, T>... maps) {
    var all = new TreeMap<String, T>();
    for (var map : maps) {
        all.putAll(map);
    }
    return all;
}"#,
};

pub const READ: Need = Need::Helper {
    imports: &["java.io.IOException", "java.io.UncheckedIOException", "java.nio.file.Files", "java.nio.file.Path"],
    code: r#"static byte[] read(String path) {
    try {
        return Files.readAllBytes(Path.of(path));
    } catch (IOException error) {
        throw new UncheckedIOException(error);
    }
}"#,
};

pub const RESOURCES: Need = Need::Helper {
    imports: &["com.pulumi.resources.Resource", "java.util.Collection", "java.util.stream.Stream"],
    code: r#"static Resource[] resources(Object... groups) {
    return Stream.of(groups)
        .flatMap(group -> group instanceof Collection<?> all ? all.stream() : Stream.of(group))
        .toArray(Resource[]::new);
}"#,
};

pub const REVERSED: Need = Need::Helper {
    imports: &["java.util.List", "java.util.stream.IntStream"],
    code: r#"static <T> List<T> reversed(List<T> items) {
    return IntStream.rangeClosed(1, items.size()).mapToObj(index -> items.get(items.size() - index)).toList();
}"#,
};

pub const SUBSTRING: Need = Need::Helper {
    imports: &[],
    code: r#"static String substring(String text, int start, int end) {
    var letters = text.codePoints().limit(end).skip(start).toArray();
    return new String(letters, 0, letters.length);
}"#,
};

pub const TEXT: Need = Need::Helper {
    imports: &[],
    code: r#"static String text(Object value) {
    return value instanceof Double number
        ? java.math.BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
}"#,
};

pub const TO_JSON: Need = Need::Helper {
    imports: &["com.google.gson.GsonBuilder", "java.util.List", "java.util.Map", "java.util.TreeMap"],
    code: r#"static String toJson(Object value) {
    var json = new GsonBuilder().serializeNulls().disableHtmlEscaping().create().toJson(sorted(value));
    return json.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026");
}

static Object sorted(Object value) {
    if (value instanceof Map<?, ?> map) {
        var entries = new TreeMap<Object, Object>();
        map.forEach((key, item) -> entries.put(key, sorted(item)));
        return entries;
    } else if (value instanceof List<?> list) {
        return list.stream().map(App::sorted).toList();
    }
    return value instanceof Double number && number == number.longValue() ? number.longValue() : value;
}"#,
};
