//! JSON objects that leave out their empty keys, as Pulumi's schemas do.

/// Declares structs whose empty keys are left out when written and may be missing when read.
#[macro_export]
macro_rules! sparse {
    ($(pub struct $name:ident { $($(#[$meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase", default)]
        pub struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "base::is_default")] pub $field: $ty,)*
        }
    )*};
}

/// Whether a key with this value says nothing.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
