//! From a Terraform state to a Pulumi stack: `state` reads the one, `stack` builds the other, and `preview` reads what
//! the engine then says of it. The program comes from `codegen`.

mod preview;
pub mod secrets;
mod stack;
mod state;

pub use self::preview::{Difference, Plan, Preview};
pub use self::stack::{Entry, Plugin, Stack, Urns};
pub use self::state::{Instance, ProviderAddress, State};
