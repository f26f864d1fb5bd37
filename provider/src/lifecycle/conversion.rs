//! GetMapping: the package's names, in the form in which Pulumi's own converter from Terraform reads them.

use base::Result;
use mapping::{Fields, MemberKind, Primitive};
use serde_json::{Map, Value as Json, json};
use terraform::schema::Block;

use super::Plugin;
use crate::shape::{Form, Member, Shape};

/// What converters call Terraform.
const KEYS: [&str; 2] = ["terraform", "tf"];

/// The converter's numbers for Terraform's types.
enum TypeCode {
    Bool = 1,
    Int,
    Float,
    String,
    List,
    /// Or a single object.
    Map,
    Set,
    Dynamic,
}

impl Plugin {
    /// Terraform's name for the provider, if the converter with this key can use our mapping.
    pub fn mapped_provider(&self, key: &str) -> Result<Option<String>> {
        if !KEYS.contains(&key) {
            return Ok(None);
        }
        Ok(Some(self.catalog()?.provider_name()))
    }

    /// `name` is Terraform's for the provider.
    pub async fn conversion_mapping(&self, name: &str) -> Result<String> {
        let (catalog, provider) = (self.catalog()?, self.provider().await?);
        let describe = |block: &Block, fields: &Fields| -> Result<(Json, Json)> {
            let shape = Shape::of_block(block, fields, &catalog.objects(fields.values())?);
            Ok((schemas(&shape), names(&shape)))
        };
        let (settings, config) = describe(&provider.schema(MemberKind::Provider, "")?.block, &catalog.config)?;
        let mut mapping = json!({
            "name": name,
            "version": self.version()?,
            "provider": {"schema": settings, "resources": {}, "dataSources": {}},
            "config": config,
            "resources": {},
            "dataSources": {},
            "functions": {},
        });
        let mut add = |section: &str, token: &str, terraform: &str, (schema, fields): (Json, Json)| {
            mapping["provider"][section][terraform] = schema;
            mapping[section][terraform] = json!({"tok": token, "fields": fields});
        };
        let [resources, data_sources, functions] = catalog.tokens();
        // Where a type has two tokens, the present one names the other among its aliases, and is added last.
        let mut mapped = resources.map(|token| Ok((token, catalog.resource(token)?))).collect::<Result<Vec<_>>>()?;
        mapped.retain(|(_, resource)| resource.kind == MemberKind::Resource);
        mapped.sort_by_key(|(_, resource)| resource.aliases.len());
        for (token, resource) in mapped {
            add(
                "resources",
                token,
                &resource.terraform,
                describe(&provider.schema(resource.kind, &resource.terraform)?.block, &resource.fields)?,
            );
        }
        for token in data_sources {
            let source = catalog.data_source(token)?;
            if source.kind != MemberKind::DataSource {
                continue;
            }
            add(
                "dataSources",
                token,
                &source.terraform,
                describe(&provider.schema(source.kind, &source.terraform)?.block, &source.fields)?,
            );
        }
        for token in functions {
            catalog
                .function(token)?
                .into_iter()
                .for_each(|function| mapping["functions"][function.terraform] = json!({"tok": token}));
        }
        Ok(mapping.to_string())
    }
}

fn schemas(object: &Shape) -> Json {
    object.members().iter().map(|member| (member.terraform.clone(), member_schema(member))).collect()
}

fn member_schema(member: &Member) -> Json {
    let mut schema = schema(&member.shape);
    let flags = [
        ("required", member.required),
        ("optional", member.is_input && !member.required),
        ("computed", member.computed),
        ("sensitive", member.is_secret),
    ];
    for (flag, _) in flags.into_iter().filter(|(_, holds)| *holds) {
        schema[flag] = json!(true);
    }
    if let Form::Block { min_items, max_items, .. } = member.form {
        (schema["minItems"], schema["maxItems"]) = (json!(min_items), json!(max_items.unwrap_or(0)));
    }
    schema
}

fn schema(shape: &Shape) -> Json {
    let (code, element) = match shape {
        Shape::Primitive { shown: Primitive::Boolean, .. } => (TypeCode::Bool, None),
        Shape::Primitive { shown: Primitive::Integer, .. } => (TypeCode::Int, None),
        Shape::Primitive { shown: Primitive::Number, .. } => (TypeCode::Float, None),
        Shape::Primitive { shown: Primitive::String, .. } => (TypeCode::String, None),
        Shape::Dynamic | Shape::Tuple(_) => (TypeCode::Dynamic, None),
        Shape::Object(_) => (TypeCode::Map, Some(json!({"resource": schemas(shape)}))),
        Shape::Map(element) => (TypeCode::Map, Some(json!({"schema": schema(element)}))),
        Shape::Sequence { element, is_set, .. } => {
            let is_block = matches!(**element, Shape::Object(_));
            let element =
                if is_block { json!({"resource": schemas(element)}) } else { json!({"schema": schema(element)}) };
            (if *is_set { TypeCode::Set } else { TypeCode::List }, Some(element))
        }
    };
    json!({"type": code as u8, "element": element})
}

fn names(object: &Shape) -> Json {
    let named = |member: &Member| {
        let mut info = inner_names(&member.shape);
        info.insert("name".to_owned(), json!(member.name()?));
        Some((member.terraform.clone(), Json::Object(info)))
    };
    object.members().iter().filter_map(named).collect()
}

/// The converter looks under `element` for a path with an index, and under `fields` for one without.
fn inner_names(shape: &Shape) -> Map<String, Json> {
    let mut info = Map::new();
    match shape {
        Shape::Object(_) => drop(info.insert("fields".to_owned(), names(shape))),
        Shape::Map(element) => drop(info.insert("element".to_owned(), inner_names(element).into())),
        Shape::Sequence { element, is_flat, .. } => {
            let inner = inner_names(element);
            info.extend(inner.get("fields").filter(|_| *is_flat).map(|fields| ("fields".to_owned(), fields.clone())));
            info.extend([("element".to_owned(), inner.into()), ("maxItemsOne".to_owned(), json!(is_flat))]);
        }
        Shape::Primitive { .. } | Shape::Dynamic | Shape::Tuple(_) => {}
    }
    info
}
