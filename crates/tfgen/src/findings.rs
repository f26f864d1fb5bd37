//! What a run decided that its maintainer should know about.

use std::collections::BTreeSet;

use serde::Serialize;

/// What a maintainer should know of a run.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    pub left_out: Vec<Remark>,
    /// Names that this run had to pick. The lock file then keeps them.
    pub renamed: Vec<Rename>,
    /// Where the lock file and upstream now disagree.
    pub held: Vec<Remark>,
    pub not_carried_over: Vec<Remark>,
    pub auto_named: Vec<String>,
    /// The new resources whose `name` is not made up, and why.
    pub not_auto_named: Vec<Remark>,
    /// Where this run changed what the lock file said, since that gave wrong values.
    pub corrected: Vec<Remark>,
    /// How many members the provider's binary was asked about.
    pub asked: usize,
    /// The members about which it crashed, hung or was too slow on some question.
    pub unanswered: Vec<String>,
    /// The new numbers that no answer settles.
    pub guessed_floats: Vec<String>,
    pub guessed_integers: Vec<String>,
    /// The places where an unrolled recursion now points back at its own type.
    pub folded: Vec<String>,
    /// The members with so many nested types that equal ones became one.
    pub shared_types: Vec<String>,
    /// The subjects above that an earlier run has reported.
    #[serde(skip)]
    pub known: BTreeSet<String>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Remark {
    pub subject: String,
    pub reason: String,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Rename {
    pub subject: String,
    pub name: String,
    pub reason: String,
}

impl Findings {
    /// For something that the package will not have.
    pub fn leave_out(&mut self, subject: String, reason: impl Into<String>) {
        self.left_out.push(Remark { subject, reason: reason.into() });
    }

    /// For something that did not get its usual name.
    pub fn rename(&mut self, subject: String, name: impl ToString, reason: impl Into<String>) {
        self.renamed.push(Rename { subject, name: name.to_string(), reason: reason.into() });
    }

    /// For something that stays as it was published.
    pub fn hold(&mut self, subject: String, reason: impl Into<String>) {
        self.held.push(Remark { subject, reason: reason.into() });
    }

    /// For something that was published wrongly.
    pub fn correct(&mut self, subject: String, reason: String) {
        self.corrected.push(Remark { subject, reason });
    }

    /// For a `name` that is not made up.
    pub fn spare(&mut self, subject: String, reason: &str) {
        self.not_auto_named.push(Remark { subject, reason: reason.into() });
    }

    /// For something of a baseline that is not carried over.
    pub fn lose(&mut self, subject: impl ToString, reason: impl Into<String>) {
        self.not_carried_over.push(Remark { subject: subject.to_string(), reason: reason.into() });
    }

    /// For a loss that a long list must not hide.
    pub fn lose_first(&mut self, subject: &str, reason: &str) {
        self.not_carried_over.insert(0, Remark { subject: subject.into(), reason: reason.into() });
    }

    /// Adds those of another part of the run.
    pub fn absorb(&mut self, other: Self) {
        self.left_out.extend(other.left_out);
        self.renamed.extend(other.renamed);
        self.held.extend(other.held);
        self.not_carried_over.extend(other.not_carried_over);
        self.auto_named.extend(other.auto_named);
        self.not_auto_named.extend(other.not_auto_named);
        self.corrected.extend(other.corrected);
        self.asked += other.asked;
        self.unanswered.extend(other.unanswered);
        self.known.extend(other.known);
        self.guessed_floats.extend(other.guessed_floats);
        self.guessed_integers.extend(other.guessed_integers);
        self.folded.extend(other.folded);
        self.shared_types.extend(other.shared_types);
    }
}
