//! Whether the old object must go before the new one comes.

use terraform::Value;

use crate::shape::{Member, Shape};
use crate::words::{mentions, mentions_any, places};

/// The attributes by which servers commonly tell objects apart.
const ADDRESSES: [&str; 4] = ["name", "path", "filename", "key"];

/// An object, and the configuration of the one that would take its place.
pub struct Succession<'a> {
    pub shape: &'a Shape,
    pub id: Option<&'a str>,
    /// The values of its resource identity.
    pub identity: &'a [String],
    pub state: &'a Value,
    pub old_config: &'a Value,
    pub config: &'a Value,
    /// The inputs that are generated anew for the successor.
    pub generated: &'a [&'a Member],
}

impl Succession<'_> {
    /// Whether the two would be one object to the server, or two that it does not allow at once.
    pub fn collides(&self) -> bool {
        let (staying, leaving) = self.staying_and_leaving();
        let keeps_its_id = self.id.is_some_and(|id| !mentions_any(id, &leaving) && is_made_of(id, &staying));
        let gets_a_new_name = self.generated.iter().any(|member| is_address(member));
        // A name that is made up anew tells the two apart, whatever else they share.
        let is_known_alike = || self.keeps_its_address() || self.keeps_its_identity(&staying, &leaving);
        keeps_its_id || (!gets_a_new_name && is_known_alike())
    }

    fn keeps_its_address(&self) -> bool {
        let given = self.shape.parts(self.config).filter(|(member, value)| is_address(member) && !value.is_zero());
        let stays = |(member, value): (&Member, &Value)| {
            [self.state, self.old_config].iter().any(|old| old.get(&member.terraform).same(value))
        };
        given.map(stays).reduce(|all, this| all && this).unwrap_or(false)
    }

    /// An identity may also hold things that are in no attribute, such as the account.
    fn keeps_its_identity(&self, staying: &[&str], leaving: &[&str]) -> bool {
        let computed = self.shape.parts(self.state).filter(|(member, _)| !member.is_input);
        let computed: Vec<&str> = computed.flat_map(|(_, value)| value.texts()).collect();
        let (kept, others): (Vec<&String>, _) = self.identity.iter().partition(|part| is_made_of(part, staying));
        let goes = |part: &&String| mentions_any(part, leaving) || computed.contains(&part.as_str());
        !kept.is_empty() && !kept.iter().any(|part| mentions_any(part, leaving)) && !others.iter().any(goes)
    }

    /// The texts of the old inputs that the successor has too, and those that it lacks.
    fn staying_and_leaving(&self) -> (Vec<&str>, Vec<&str>) {
        let (mut staying, mut leaving) = (Vec::new(), Vec::new());
        for (member, old) in self.shape.parts(self.old_config) {
            let is_generated = self.generated.iter().any(|generated| generated.terraform == member.terraform);
            let mut new = if is_generated { Vec::new() } else { self.config.get(&member.terraform).texts() };
            new.sort_unstable();
            // A stack may lack its old inputs, or have been refreshed without them.
            let old = if old.is_null() && !new.is_empty() { self.state.get(&member.terraform) } else { old };
            for text in old.texts() {
                if new.binary_search(&text).is_ok() { staying.push(text) } else { leaving.push(text) }
            }
        }
        leaving.retain(|text| !staying.iter().any(|kept| mentions(kept, text)));
        (staying, leaving)
    }
}

/// Whether an ID is some of these texts joined by fixed words. One that a server made up has digits of its own.
pub fn is_made_of(id: &str, texts: &[&str]) -> bool {
    let mut rest = id.as_bytes().to_vec();
    texts.iter().flat_map(|text| places(id, text)).for_each(|place| rest[place].fill(b' '));
    mentions_any(id, texts) && !rest.iter().any(u8::is_ascii_digit)
}

/// The names and paths by which other resources may refer to this object.
pub fn addresses<'a>(state: &'a Value, shape: &'a Shape) -> impl Iterator<Item = &'a str> {
    shape.parts(state).filter(|(member, _)| is_address(member)).flat_map(|(_, value)| value.texts())
}

fn is_address(member: &Member) -> bool {
    let is_named_so = ADDRESSES.contains(&member.terraform.as_str());
    member.is_input && matches!(member.shape, Shape::Primitive { .. }) && (is_named_so || member.is_auto_named())
}
