//! Names every nested object type. Overrides claim theirs first, then the lock file, then newcomers
//! from the top down. Two objects that come to one name share a type only if they are alike.

use base::Result;
use foldhash::HashMap;
use model::{CONFIG_MODULE, MemberKind, ROOT_MODULE, Token};

use crate::Inputs;
use crate::draft::Draft;
use crate::enums::{Enums, type_token};
use crate::findings::Findings;
use crate::names::{capitalized, numbered, singular};
use crate::slot::Slot;
use crate::tree::RETURN;

/// A draft, and an object in it.
type At = (usize, usize);

struct Namer<'d, 'a> {
    drafts: &'d mut [Draft<'a>],
    /// By module and name with case ignored. An enum has no object.
    holders: HashMap<String, Option<At>>,
}

pub fn assign(drafts: &mut [Draft<'_>], enums: &Enums, inputs: &Inputs<'_>, findings: &mut Findings) -> Result<()> {
    let pins: Vec<Vec<Option<Token>>> = drafts.iter().map(|draft| locked_tokens(draft, inputs.package)).collect();
    let levels = levels(drafts);
    let mut namer = Namer { drafts, holders: enums.tokens().map(|token| (key(token), None)).collect() };
    let mut overrides = Vec::new();
    for &at in levels.iter().flatten() {
        let Some(token) = namer.chosen_token(at, inputs)? else { continue };
        overrides.push((at, token));
    }
    for (at, token) in &overrides {
        namer.claim(*at, token).map_err(|holder| namer.clash(*at, token, &holder, inputs))?;
    }
    let mut displaced = HashMap::default();
    for &at in levels.iter().flatten() {
        let Some(token) = &pins[at.0][at.1] else { continue };
        let thief = namer.holders.get(&key(token)).copied().flatten();
        if let Err(holder) = namer.claim(at, token) {
            if let Some((thief, _)) = overrides.iter().find(|(chooser, _)| Some(*chooser) == thief) {
                return Err(namer.clash(*thief, token, &namer.subject(at), inputs));
            }
            displaced.insert(at, holder);
        }
    }
    for level in levels {
        let refused: Vec<_> =
            level.into_iter().filter_map(|at| namer.derive(at, inputs.package, displaced.remove(&at))).collect();
        for (at, holder) in refused {
            let [wanted, whole] = [true, false].map(|singularised| namer.natural(at, singularised));
            let module = module(&namer.drafts[at.0]).to_owned();
            let names = std::iter::once(whole).chain(numbered(&wanted));
            let token = names
                .map(|name| Token::nested(inputs.package, &module, &name))
                .find(|token| !namer.holders.contains_key(&key(token)));
            let token = token.expect("the numbers never end");
            let _ = namer.claim(at, &token);
            findings.rename(
                format!("the type of {}", namer.subject(at)),
                token.name(),
                format!("`{wanted}` belongs to {holder}"),
            );
        }
    }
    Ok(())
}

impl Namer<'_, '_> {
    fn holder(&self, (draft, object): At) -> &Slot<'_> {
        self.drafts[draft].holder(object).expect("only nested objects are named")
    }

    fn subject(&self, at: At) -> String {
        self.drafts[at.0].placed.member.subject(&self.holder(at).path)
    }

    fn chosen_token(&self, at: At, inputs: &Inputs<'_>) -> Result<Option<Token>> {
        let (draft, slot) = (&self.drafts[at.0], self.holder(at));
        let Some(text) = slot.chosen_type_name().filter(|_| draft.placed.member.kind != MemberKind::Config) else {
            return Ok(None);
        };
        type_token(text, inputs.package, module(draft)).map(Some).ok_or_else(|| {
            let keys = ["fields", &slot.path, "type_name"];
            let error = draft.placed.member.fault(inputs.config, &keys, format!("{text:?} cannot name a type"));
            error.remedy("use letters and digits, starting with a letter")
        })
    }

    fn clash(&self, at: At, token: &Token, holder: &str, inputs: &Inputs<'_>) -> base::Error {
        let message =
            format!("{} cannot have the type {}: {holder} has it, with another shape", self.subject(at), token.name());
        let error = self.drafts[at.0].placed.member.fault(
            inputs.config,
            &["fields", &self.holder(at).path, "type_name"],
            message,
        );
        error.remedy("choose another name")
    }

    /// Gives the object this token unless it has one, or says who stands in the way.
    fn claim(&mut self, at: At, token: &Token) -> Result<(), String> {
        if self.drafts[at.0].objects[at.1].token.is_some() {
            return Ok(());
        }
        let holder = *self.holders.entry(key(token)).or_insert(Some(at));
        match holder {
            None => return Err("an enum".to_owned()),
            Some(holder) if holder == at => {}
            Some(holder)
                if self.drafts[holder.0].objects[holder.1].token.as_ref() == Some(token)
                    && self.alike(holder, at, &mut Vec::new()) =>
            {
                self.drafts[at.0].objects[at.1].is_shared = true;
            }
            Some(holder) => return Err(self.subject(holder)),
        }
        self.drafts[at.0].objects[at.1].token = Some(token.clone());
        Ok(())
    }

    /// Claims the name that the rule gives. Returns the object and its rival if that fails.
    fn derive(&mut self, at: At, package: &str, displaced_by: Option<String>) -> Option<(At, String)> {
        if self.drafts[at.0].objects[at.1].token.is_some() {
            return None;
        }
        let token = Token::nested(package, module(&self.drafts[at.0]), &self.natural(at, true));
        self.claim(at, &token).err().map(|holder| (at, displaced_by.unwrap_or(holder)))
    }

    fn natural(&self, (draft, object): At, singularised: bool) -> String {
        let (slot, draft) = (self.holder((draft, object)), &self.drafts[draft]);
        let parent = draft.objects[object].parent.and_then(|(parent, _)| draft.objects[parent].token.as_ref());
        let own =
            || capitalized(&if singularised && slot.is_list() { singular(&slot.name) } else { slot.name.clone() });
        match (parent, draft.placed.member.kind) {
            (Some(parent), _) => parent.name().to_owned() + &own(),
            (None, MemberKind::Provider) => "Provider".to_owned() + &own(),
            (None, MemberKind::Config) => slot.name.clone(),
            (None, MemberKind::Function) if slot.source.terraform == RETURN => {
                draft.placed.token.name().to_owned() + "Result"
            }
            (None, _) => draft.placed.token.name().to_owned() + &own(),
        }
    }

    fn alike(&self, a: At, b: At, assumed: &mut Vec<(At, At)>) -> bool {
        if assumed.contains(&(a, b)) {
            return true;
        }
        assumed.push((a, b));
        let (left, right) = (&self.drafts[a.0].objects[a.1].slots, &self.drafts[b.0].objects[b.1].slots);
        left.len() == right.len()
            && left.iter().zip(right).all(|(x, y)| {
                (&x.source.terraform, &x.name, x.flatten, x.layers(), &x.leaf)
                    == (&y.source.terraform, &y.name, y.flatten, y.layers(), &y.leaf)
                    && (x.input, x.output, x.secret, &x.default, &x.alternatives)
                        == (y.input, y.output, y.secret, &y.default, &y.alternatives)
                    && x.choice(|c| &c.force_new) == y.choice(|c| &c.force_new)
                    && match (x.child, y.child) {
                        (Some(inner_a), Some(inner_b)) => self.alike((a.0, inner_a), (b.0, inner_b), assumed),
                        (inner_a, inner_b) => inner_a == inner_b,
                    }
            })
    }
}

pub fn module<'d>(draft: &'d Draft<'_>) -> &'d str {
    match draft.placed.member.kind {
        MemberKind::Provider => ROOT_MODULE,
        MemberKind::Config => CONFIG_MODULE,
        _ => draft.placed.token.module(),
    }
}

fn key(token: &Token) -> String {
    format!("{}/{}", token.module(), token.name()).to_ascii_lowercase()
}

/// The nested objects of all drafts, by depth.
fn levels(drafts: &[Draft<'_>]) -> Vec<Vec<At>> {
    let mut levels: Vec<Vec<At>> = Vec::new();
    for (index, draft) in drafts.iter().enumerate() {
        let mut depths = vec![0];
        for (object, (parent, _)) in
            draft.objects.iter().enumerate().filter_map(|(at, object)| Some((at, object.parent?)))
        {
            depths.push(depths[parent] + 1);
            levels.resize_with(levels.len().max(depths[object]), Vec::new);
            levels[depths[object] - 1].push((index, object));
        }
    }
    levels
}

/// Each object's token in the lock file. A name that was built from one that an override has moved follows it instead.
fn locked_tokens(draft: &Draft<'_>, package: &str) -> Vec<Option<Token>> {
    let former = draft.placed.former.as_ref();
    let stem =
        former.map_or(if draft.placed.member.kind == MemberKind::Provider { "Provider" } else { "" }, Token::name);
    let mut tokens = vec![None];
    let mut stems = vec![(stem.to_owned(), former.is_some_and(|former| former.name() != draft.placed.token.name()))];
    for (index, object) in draft.objects.iter().enumerate().skip(1) {
        let (Some(slot), Some((parent, _))) = (draft.holder(index), object.parent) else { continue };
        let token = slot.locked_type_name().and_then(|name| type_token(name, package, module(draft)));
        let name = token.as_ref().map_or("", Token::name).to_owned();
        let follows = (stems[parent].1 || slot.is_renamed) && name.starts_with(&stems[parent].0);
        let is_overridden =
            slot.chosen_type_name().is_some_and(|chosen| type_token(chosen, package, module(draft)) != token);
        stems.push((name, follows || is_overridden));
        tokens.push(token.filter(|_| !follows));
    }
    tokens
}
