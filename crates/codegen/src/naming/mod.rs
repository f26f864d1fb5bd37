//! Every language's names: the engine that settles their clashes, and what each language must answer.

mod case;
pub mod file_names;
pub mod scope;
mod settle;

use model::{Package, Property, Token};

pub use self::case::{camel_case, identifier, joined_words, lower_first, snake_case, upper_first};
pub use self::settle::{
    Claimant, Forms, Holder, PropertyRules, Respelling, Role, settle, settle_by_module, settle_holders,
};

/// One SDK's names. They hold once [`Self::settle`] has run, as `tfgen` sees to.
pub trait Naming: Sync {
    /// Records a spelling in the model wherever the derived one would clash. Settled items claim their names first.
    /// Running it again changes nothing, even with no item settled.
    fn settle(&self, package: &mut Package) -> Vec<Respelling>;

    /// The namespace or package of a schema module below the SDK's root; empty for the root itself.
    fn module_name(&self, package: &Package, module: &str) -> String;

    /// The class or struct.
    fn resource_name(&self, package: &Package, token: &Token) -> String;

    /// The plain form, such as `getZone`, `get_zone`, `LookupZone` or `GetZone`.
    fn function_name(&self, package: &Package, token: &Token) -> String;

    /// An object or enum, before any suffix such as `Args`.
    fn type_name(&self, package: &Package, token: &Token) -> String;

    /// The field or attribute.
    fn property_name(&self, property: &Property) -> String;
}
