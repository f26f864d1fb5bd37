//! The operations that Terraform's functions are made of. Each language spells each of them once.

use model::Token;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Builtin {
    Not,
    Negate,
    IsNull,
    Secret,
    Unsecret,
    /// A function of the library that a migrated project brings, with Terraform's exact result.
    Library(&'static str),
    /// An argument that is computed only when the function asks for it.
    Deferred,
    /// A list whose items are the remaining arguments.
    Spread,
    /// A function of the provider itself.
    Provided(Token),

    Abs,
    Ceil,
    Floor,
    Max,
    Min,

    /// The text and the separator.
    Split,
    /// The list and the separator.
    Join,
    Upper,
    Lower,
    TrimSpace,
    TrimPrefix,
    TrimSuffix,
    /// Removes line endings at the end.
    Chomp,
    Replace,
    /// The text, the start and the end, which may lie beyond the text.
    Substring,
    StartsWith,
    EndsWith,
    HasSubstring,
    TextLength,
    /// An integer that is not negative, and the width to fill with zeros.
    ZeroPad,
    UrlEncode,
    BaseName,

    /// The items of a list or the entries of a map.
    Length,
    Contains,
    Concat,
    Flatten,
    Distinct,
    Reverse,
    Sort,
    /// The list, the start and the end.
    Slice,
    /// The start, and the end, which is left out.
    Range,
    /// Sorted.
    Keys,
    /// In any order.
    Values,
    HasKey,
    /// The map, the key and the fallback.
    Lookup,
    Merge,

    JsonEncode,
    JsonDecode,
    /// The time in RFC 3339's form, to the second.
    Now,
    Home,
    ReadText,
    ReadBytes,
    Utf8,
    FromUtf8,
    Base64,
    FromBase64,
    Hex,
    /// Named as Node, Python and Go all name it, such as `sha256`.
    Digest(&'static str),

    /// No language has these two, so they convert only where their arguments are constants.
    CidrSubnet,
    CidrHost,
}
