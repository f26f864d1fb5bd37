//! Gives each member its token. Overrides claim theirs first, then the
//! lock file, then newcomers.

use std::collections::{BTreeSet, HashMap};

use base::Result;
use formats::config::choices::MemberChoices;
use formats::config::modules::Modules;
use model::{CONFIG_MODULE, MemberKind, ROOT_MODULE, Token, is_identifier};

use crate::Inputs;
use crate::findings::Findings;
use crate::members::SchemaMember;
use crate::modules::{ModuleRule, check_module};
use crate::names::{camel, letters, numbered, pascal, plural};

/// One token of the package and the member behind it.
pub struct Placed<'a> {
    pub member: &'a SchemaMember<'a>,
    pub locked: Option<&'a MemberChoices>,
    pub token: Token,
    /// The token in the lock file, with today's package name.
    pub former: Option<Token>,
    pub aliases: Vec<Token>,
    /// Set for a deprecated copy.
    pub twin_of: Option<Token>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Override,
    Lock,
    Rule,
}

/// Who holds each name. Pulumi ignores case, even between a resource and a function.
#[derive(Default)]
struct Holders(HashMap<String, String>);

impl Holders {
    /// Takes the name for `member`, or says who has it.
    fn take(&mut self, member: &SchemaMember<'_>, token: &Token) -> Result<(), String> {
        if member.kind.is_settings() {
            return Ok(());
        }
        let key = format!("{}/{}", token.module(), token.name()).to_ascii_lowercase();
        if member.kind.is_declared() && key == format!("{ROOT_MODULE}/provider") {
            return Err("the provider class".to_owned());
        }
        let holder = self.0.entry(key).or_insert_with(|| member.subject(""));
        if *holder == member.subject("") { Ok(()) } else { Err(holder.clone()) }
    }
}

pub fn place<'a>(
    members: &'a [SchemaMember<'a>],
    inputs: &Inputs<'a>,
    findings: &mut Findings,
) -> Result<Vec<Placed<'a>>> {
    let rules = Rules::new(inputs)?;
    let mut claims = members.iter().map(|member| wish(member, inputs, &rules)).collect::<Result<Vec<_>>>()?;
    merge_lookalike_modules(&mut claims, inputs.package);
    let mut holders = Holders::default();
    let mut refused = Vec::new();
    for round in [Claim::Override, Claim::Lock, Claim::Rule] {
        if round == Claim::Rule {
            // A newcomer must not take a token under which stacks still hold another resource.
            for (_, placed) in &claims {
                for token in former_tokens(placed, inputs)? {
                    let _ = holders.take(placed.member, &token);
                }
            }
        }
        for (index, (_, placed)) in claims.iter().enumerate().filter(|(_, (claim, _))| *claim == round) {
            match holders.take(placed.member, &placed.token) {
                Err(holder) if round == Claim::Override => {
                    return Err(taken(placed.member, inputs, &placed.token, &holder));
                }
                Err(holder)
                    if round == Claim::Lock
                        && claims
                            .iter()
                            .any(|(claim, other)| *claim == Claim::Override && other.member.subject("") == holder) =>
                {
                    let thief = claims
                        .iter()
                        .find(|(_, other)| other.member.subject("") == holder)
                        .map_or(placed, |(_, other)| other);
                    return Err(taken(thief.member, inputs, &thief.token, &placed.member.subject("")));
                }
                Err(holder) => refused.push((index, holder)),
                Ok(()) => {}
            }
        }
    }
    for (index, holder) in refused {
        let placed = &mut claims[index].1;
        let wanted = placed.token.name().to_owned();
        let first =
            if wanted.eq_ignore_ascii_case("provider") { pascal(inputs.package) + "Provider" } else { wanted.clone() };
        let mut tokens = numbered(&first).map(|name| Token::member(inputs.package, placed.token.module(), &name));
        placed.token = tokens.find(|token| holders.take(placed.member, token).is_ok()).expect("the numbers never end");
        findings.rename(placed.member.subject(""), &placed.token, format!("`{wanted}` belongs to {holder}"));
    }
    let mut all: Vec<Placed<'a>> = claims.into_iter().map(|(_, placed)| placed).collect();
    let mut twins = Vec::new();
    for placed in &mut all {
        twins.extend(leave_aliases(placed, inputs, &mut holders, findings)?);
    }
    all.extend(twins);
    Ok(all)
}

/// `apiGateway` and `apigateway` would share a folder in most SDKs, so a newcomer takes the spelling in use.
fn merge_lookalike_modules(claims: &mut [(Claim, Placed<'_>)], package: &str) {
    let mut spellings = HashMap::from([(ROOT_MODULE.to_owned(), ROOT_MODULE.to_owned())]);
    for is_new in [false, true] {
        for (_, placed) in claims.iter_mut().filter(|(claim, _)| (*claim == Claim::Rule) == is_new) {
            let module = placed.token.module();
            let spelling = spellings.entry(letters(module)).or_insert_with(|| module.to_owned());
            if is_new && spelling != module {
                placed.token = Token::member(package, spelling, placed.token.name());
            }
        }
    }
}

fn taken(member: &SchemaMember<'_>, inputs: &Inputs<'_>, token: &Token, holder: &str) -> base::Error {
    let message = format!("{} cannot be {token}: that name belongs to {holder}", member.subject(""));
    member.fault(inputs.config, &[], message).remedy("choose another name, or give the other one a new name too")
}

/// The naming rule of this run, and that of the last one if `[modules]` has changed since.
struct Rules<'a> {
    current: ModuleRule<'a>,
    replaced: Option<ModuleRule<'a>>,
    /// As in `RandomPet`, which a baseline may have chosen throughout.
    keeps_provider_prefix: bool,
}

impl<'a> Rules<'a> {
    fn new(inputs: &Inputs<'a>) -> Result<Self> {
        let Inputs { config, lock, schema, prefix, .. } = *inputs;
        // The other kinds have no say in which modules there are, so that they move no member.
        let names: BTreeSet<&str> =
            schema.resources.keys().chain(schema.data_sources.keys()).map(String::as_str).collect();
        let strategy = config.modules.as_ref().or(lock.modules.as_ref());
        let mut current = ModuleRule::new(strategy, prefix, &names);
        if config.modules.is_some() {
            current.check(config, &schema.members().map(|(_, name, _)| name).collect())?;
        }
        let replaced =
            (strategy != lock.modules.as_ref()).then(|| ModuleRule::new(lock.modules.as_ref(), prefix, &names));
        if replaced.is_none() && matches!(strategy, None | Some(Modules::Inferred { .. })) {
            current.follow(lock);
        }
        let is_whole = |(name, locked): (&String, &MemberChoices)| {
            locked.token.as_ref().is_some_and(|token| token.ends_with(&format!(":{}", pascal(name))))
        };
        let prefixed =
            || lock.members[MemberKind::Resource].iter().filter(|(name, _)| name.starts_with(&format!("{prefix}_")));
        Ok(Self { current, replaced, keeps_provider_prefix: prefixed().count() > 1 && prefixed().all(is_whole) })
    }

    fn token(&self, member: &SchemaMember<'_>, package: &str) -> Token {
        let (module, rest) = self.current.split(member.terraform);
        match member.kind {
            MemberKind::Provider => Token::provider(package),
            MemberKind::Config => Token::member(package, CONFIG_MODULE, CONFIG_MODULE),
            MemberKind::Resource if self.keeps_provider_prefix && module == ROOT_MODULE => {
                Token::member(package, module, &pascal(member.terraform))
            }
            MemberKind::Resource => Token::member(package, module, &pascal(rest)),
            MemberKind::DataSource => Token::member(package, module, &format!("get{}", pascal(rest))),
            MemberKind::Ephemeral => Token::member(package, module, &format!("open{}", pascal(rest))),
            MemberKind::Action => Token::member(package, module, &format!("{}Action", pascal(rest))),
            MemberKind::List => Token::member(package, module, &format!("list{}", pascal(&plural(rest)))),
            MemberKind::Function => Token::member(package, ROOT_MODULE, &camel(member.terraform)),
        }
    }

    fn moves(&self, member: &SchemaMember<'_>, locked: &Token, strategy: Option<&Modules>) -> bool {
        let now = self.current.split(member.terraform);
        let gathers = matches!(strategy, Some(Modules::Single { .. })) && locked.module() != now.0;
        member.kind != MemberKind::Function
            && self.replaced.as_ref().is_some_and(|old| gathers || old.split(member.terraform) != now)
    }
}

fn wish<'a>(member: &'a SchemaMember<'a>, inputs: &Inputs<'a>, rules: &Rules<'_>) -> Result<(Claim, Placed<'a>)> {
    check_keys(member, inputs)?;
    let (chosen, locked) = (member.chosen, member.locked(inputs.lock));
    let former =
        locked.and_then(|locked| Token::parse(locked.token.as_deref()?)).map(|token| token.in_package(inputs.package));
    let kept = former
        .clone()
        .filter(|token| is_identifier(token.name()) && !rules.moves(member, token, inputs.config.modules.as_ref()));
    let mut claim = if kept.is_some() { Claim::Lock } else { Claim::Rule };
    let mut token = kept.unwrap_or_else(|| rules.token(member, inputs.package));
    if chosen.token.is_some() || chosen.module.is_some() || chosen.name.is_some() {
        claim = Claim::Override;
        if let Some(text) = &chosen.token {
            token = own_token(member, inputs, "token", text)?;
        }
        let (module, name) =
            (chosen.module.as_deref().unwrap_or(token.module()), chosen.name.as_deref().unwrap_or(token.name()));
        check_module(module).map_err(|error| {
            member.fault(inputs.config, &["module"], error.message).remedy(error.remedy.unwrap_or_default())
        })?;
        if !is_identifier(name) || name.starts_with('_') {
            let remedy = "use letters and digits, starting with a letter";
            return Err(member.fault(inputs.config, &["name"], format!("{name:?} is not a valid name")).remedy(remedy));
        }
        if (module, name) != (token.module(), token.name()) {
            token = Token::member(inputs.package, module, name);
        }
    }
    Ok((claim, Placed { member, locked, token, former, aliases: Vec::new(), twin_of: None }))
}

fn check_keys(member: &SchemaMember<'_>, inputs: &Inputs<'_>) -> Result<()> {
    let chosen = member.chosen;
    let (is_resource, has_token) = (member.kind == MemberKind::Resource, !member.kind.is_settings());
    let keys = [
        ("token", chosen.token.is_some(), has_token),
        ("module", chosen.module.is_some(), has_token),
        ("name", chosen.name.is_some(), has_token),
        ("twins", chosen.twins.is_some(), has_token),
        ("spellings", chosen.spellings.is_some(), has_token),
        ("aliases", chosen.aliases.is_some(), member.kind.is_declared()),
        ("id", chosen.id.is_some(), is_resource),
        ("replacement", chosen.replacement.is_some(), is_resource),
        ("refresh", chosen.refresh.is_some(), is_resource),
        ("auto_naming", chosen.auto_naming.is_some(), is_resource),
        ("published", chosen.published.is_some(), false),
    ];
    let Some((key, ..)) = keys.into_iter().find(|(_, is_set, applies)| *is_set && !applies) else { return Ok(()) };
    Err(member
        .fault(inputs.config, &[key], format!("`{key}` has no meaning under [{}]", member.kind.section()))
        .remedy("remove it"))
}

fn own_token(member: &SchemaMember<'_>, inputs: &Inputs<'_>, key: &str, text: &str) -> Result<Token> {
    let is_usable = |token: &Token| {
        key == "aliases"
            || token.package() == inputs.package && check_module(token.module()).is_ok() && is_identifier(token.name())
    };
    Token::parse(text).filter(is_usable).ok_or_else(|| {
        let example =
            Token::member(inputs.package, ROOT_MODULE, if member.kind.is_declared() { "OldName" } else { "getName" });
        member
            .fault(inputs.config, &[key], format!("{text:?} is not a token of this package"))
            .remedy(format!("write it like {example}"))
    })
}

/// The tokens that `key` lists in the overrides, and those that it lists in the lock file.
fn listed(
    placed: &Placed<'_>,
    inputs: &Inputs<'_>,
    key: &str,
    list: fn(&MemberChoices) -> &Option<Vec<String>>,
) -> Result<(Vec<Token>, Vec<Token>)> {
    let chosen = list(placed.member.chosen).iter().flatten().map(|text| own_token(placed.member, inputs, key, text));
    let locked = placed
        .locked
        .into_iter()
        .flat_map(|locked| list(locked).iter().flatten())
        .filter_map(|text| Token::parse(text));
    Ok((chosen.collect::<Result<_>>()?, locked.collect()))
}

fn twins(placed: &Placed<'_>, inputs: &Inputs<'_>) -> Result<Vec<Token>> {
    let (chosen, locked) = listed(placed, inputs, "twins", |choices| &choices.twins)?;
    let locked =
        locked.iter().filter(|token| is_identifier(token.name())).map(|token| token.in_package(inputs.package));
    Ok(if placed.member.chosen.twins.is_some() { chosen } else { locked.collect() })
}

fn former_tokens(placed: &Placed<'_>, inputs: &Inputs<'_>) -> Result<Vec<Token>> {
    let (chosen, locked) = listed(placed, inputs, "aliases", |choices| &choices.aliases)?;
    let stored = placed.locked.and_then(|locked| Token::parse(locked.token.as_deref()?));
    let was_published = placed.locked.is_some_and(|locked| locked.published == Some(true));
    let left = stored.filter(|token| {
        placed.member.kind.is_declared() && *token != placed.token && (was_published || (inputs.was_released)(token))
    });
    Ok([chosen, locked, twins(placed, inputs)?].into_iter().flatten().chain(left).collect())
}

/// Fills in the aliases, and returns the deprecated copies.
fn leave_aliases<'a>(
    placed: &mut Placed<'a>,
    inputs: &Inputs<'_>,
    holders: &mut Holders,
    findings: &mut Findings,
) -> Result<Vec<Placed<'a>>> {
    let member = placed.member;
    let mut usable = BTreeSet::new();
    for token in former_tokens(placed, inputs)?.into_iter().filter(|token| *token != placed.token) {
        match holders.take(member, &token) {
            Err(holder) if token.package() == inputs.package => {
                findings
                    .hold(member.subject(""), format!("stacks cannot follow from {token}, which now names {holder}"));
            }
            _ => _ = usable.insert(token),
        }
    }
    if let Some(former) = placed.former.as_ref().filter(|former| **former != placed.token) {
        let left = if usable.contains(former) { "an alias remains" } else { "no alias remains" };
        findings.rename(member.subject(""), &placed.token, format!("moved from {former}; {left}"));
    }
    let is_distinct = |token: &Token| {
        token.module() != placed.token.module() || !token.name().eq_ignore_ascii_case(placed.token.name())
    };
    let twins = twins(placed, inputs)?
        .into_iter()
        .filter(|token| usable.contains(token) && is_distinct(token))
        .collect::<BTreeSet<_>>();
    let twins = twins.into_iter().map(|token| Placed {
        token,
        former: placed.former.clone(),
        aliases: Vec::new(),
        twin_of: Some(placed.token.clone()),
        ..*placed
    });
    let twins = twins.collect();
    if member.kind.is_declared() {
        placed.aliases = usable.into_iter().collect();
    }
    Ok(twins)
}
