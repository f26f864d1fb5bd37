//! Plurals and singulars as published Pulumi SDKs have them, mistakes included: `ref` gives `reves`.
//! Programs spell these names out, so correct English would break them.

/// What must come before an ending for its row to apply.
#[derive(Clone, Copy)]
enum After {
    Anything,
    /// The ending is the whole name.
    Nothing,
    OneOf(&'static str),
    /// Some letter, but none of these.
    NoneOf(&'static str),
}
use After::{Anything, NoneOf, Nothing, OneOf};

/// Space-separated endings, what precedes them, how many letters to cut, and what to add. The first row that fits wins.
type Row = (&'static str, After, usize, &'static str);

const TO_PLURAL: &[Row] = &[
    ("people", Nothing, 0, ""),
    ("status alias tomato buffalo", Anything, 0, "es"),
    ("quiz", Anything, 0, "zes"),
    ("mouse louse", Anything, 4, "ice"),
    ("matrix matrex vertix vertex indix index", Anything, 2, "ices"),
    ("x ch ss sh", Anything, 0, "es"),
    ("y", NoneOf("aeiouy"), 1, "ies"),
    ("quy", Anything, 1, "ies"),
    ("hive", Anything, 4, ""),
    ("fe", NoneOf("f"), 2, "ves"),
    ("f", OneOf("lre"), 1, "ves"),
    ("sis axis crisis testis", Anything, 2, "es"),
    ("tum ium", Anything, 2, "a"),
    ("person", Anything, 5, "eople"),
    ("man", Anything, 2, "en"),
    ("child", Anything, 0, "ren"),
    ("alumnus bacillus cactus focus fungus nucleus radius stimulus syllabus terminus virus", Anything, 2, "i"),
    ("us", Anything, 0, "es"),
    ("s", Anything, 0, ""),
    ("", NoneOf(""), 0, "s"),
];

const TO_SINGULAR: &[Row] = &[
    ("foes waves curves", Nothing, 1, ""),
    ("ss alias news series", Anything, 0, ""),
    ("statuses aliases faxes taxes waxes", Anything, 2, ""),
    ("menus shoes slaves ouses caches movies tives eaus", Anything, 1, ""),
    ("quizzes", Anything, 3, ""),
    ("matrices", Anything, 4, "ix"),
    ("vertices indices", Anything, 4, "ex"),
    ("alumni bacilli cacti foci fungi nuclei radii stimuli syllabi termini viri virii", Anything, 1, "us"),
    ("crises axes testes analyses diagnoses prognoses synopses theses", Anything, 2, "is"),
    ("bases", Nothing, 2, "is"),
    ("oes xes ches sses shes", Anything, 2, ""),
    ("uses", NoneOf("a"), 2, ""),
    ("mice lice", Anything, 3, "ouse"),
    ("ies", NoneOf("aeiouy"), 3, "y"),
    ("quies", Anything, 3, "y"),
    ("ves", OneOf("lre"), 3, "f"),
    ("ves", NoneOf("fo"), 3, "fe"),
    ("ta ia", Anything, 1, "um"),
    ("people", Anything, 5, "erson"),
    ("men", Anything, 2, "an"),
    ("children", Anything, 3, ""),
    ("us", Anything, 0, ""),
    ("s", Anything, 1, ""),
];

/// Whole names that the rows would get differently.
const IRREGULAR: &[(&str, &str)] = &[
    ("atlas", "atlases"),
    ("beef", "beefs"),
    ("cafe", "cafes"),
    ("cookie", "cookies"),
    ("foot", "feet"),
    ("genie", "genies"),
    ("genus", "genera"),
    ("goose", "geese"),
    ("graffito", "graffiti"),
    ("hero", "heroes"),
    ("loaf", "loaves"),
    ("money", "monies"),
    ("mythos", "mythoi"),
    ("niche", "niches"),
    ("numen", "numina"),
    ("ox", "oxen"),
    ("potato", "potatoes"),
    ("tooth", "teeth"),
    ("trilby", "trilbys"),
    ("turf", "turfs"),
];

const UNCHANGED_NAMES: &str = "bison bream buffalo cantus carp chassis clippers cod corps debris diabetes eland elk \
    equipment flounder gallows headquarters information innings mackerel mews moose nexus pincers pliers portuguese \
    proceedings rice rhinoceros salmon scissors shears siemens species swine trousers trout tuna whiting wildebeest";
const UNCHANGED_ENDINGS: &str = "media nese rese lese mese deer fish measles ois pox sheep";

pub fn plural(name: &str) -> String {
    inflect(name, IRREGULAR.iter().copied(), TO_PLURAL)
}

pub fn singular(name: &str) -> String {
    inflect(name, IRREGULAR.iter().map(|&(one, many)| (many, one)), TO_SINGULAR)
}

fn inflect(name: &str, mut irregular: impl Iterator<Item = (&'static str, &'static str)>, rows: &[Row]) -> String {
    // The rows for `us` and `uses` alone mind case: `allowedUses` gives `allowedUse`.
    let lower: String =
        name.chars().map(|letter| if letter == 'U' { letter } else { letter.to_ascii_lowercase() }).collect();
    if let Some((_, other)) = irregular.find(|(word, _)| *word == lower) {
        return format!("{}{}", &name[..1], &other[1..]);
    }
    if UNCHANGED_NAMES.split(' ').any(|word| word == lower)
        || UNCHANGED_ENDINGS.split(' ').any(|end| lower.ends_with(end))
    {
        return name.to_owned();
    }
    let fits = |after: After, stem: &str| match (after, stem.chars().next_back()) {
        (Anything, _) | (Nothing, None) => true,
        (OneOf(letters), Some(last)) => letters.contains(last),
        (NoneOf(letters), Some(last)) => !letters.contains(last),
        _ => false,
    };
    let row = rows.iter().find(|(endings, after, ..)| {
        endings.split(' ').filter_map(|ending| lower.strip_suffix(ending)).any(|stem| fits(*after, stem))
    });
    row.map_or_else(|| name.to_owned(), |(_, _, cut, added)| format!("{}{added}", &name[..name.len() - cut]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn oddities_of_published_sdks_are_kept() {
        let plurals = "rule>rules policy>policies key>keys ref>reves human>humen index>indices data>datas dns>dns \
            status>statuses ingress>ingresses archive>arc equipment>equipment user_equipment>user_equipments зона>зонаs";
        for (one, many) in plurals.split(' ').filter_map(|pair| pair.split_once('>')) {
            assert_eq!(plural(one), many);
        }
        let singulars = "cookies>cookie authCookies>authCooky dns>dn data>datum drives>drife valves>valf bases>basis \
            databases>database caches>cache addresses>address vcpus>vcpus ipPrefixes>ipPrefix maxes>maxis allowedUses>allowedUse";
        for (many, one) in singulars.split(' ').filter_map(|pair| pair.split_once('>')) {
            assert_eq!(singular(many), one);
        }
    }
}
