//! Brings the lock file of an earlier release up to date.

use super::Lock;
use crate::config::choices::NumberKind;

/// Format 1 did not say which fields a baseline had decided, but only which members it had published.
pub fn from_format_1(lock: &mut Lock) {
    let members = lock.members.values_mut().flat_map(|of_kind| of_kind.values_mut());
    let mut published: Vec<_> = members.filter(|member| member.published == Some(true)).collect();
    if !published.is_empty() {
        published.extend([&mut lock.provider, &mut lock.config]);
    }
    for field in published.into_iter().flat_map(|member| member.fields.values_mut()) {
        field.published = (field.number == Some(NumberKind::Integer) || field.auto_name.is_some()).then_some(true);
    }
}
