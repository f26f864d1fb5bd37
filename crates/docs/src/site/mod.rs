//! A static reference site: one page for each member, which shows whichever language is chosen.
//!
//! No page lists the other pages, or the site would grow with the square of the package. The
//! navigation and the search read two scripts instead, which unlike JSON also load from `file://`.

mod catalog;
mod html;
mod view;

use std::collections::BTreeSet;

use base::{Context, Files, Result};
use codegen::Templates;
use mapping::Mapping;
use model::Package;
use rayon::prelude::*;
use serde::Serialize;

use self::catalog::Catalog;
use self::view::{Frame, HomeView, MemberView};
use crate::install::Install;

const ASSETS: [(&str, &str); 4] = [
    ("site.css", include_str!("../../../../templates/site/site.css")),
    ("language.js", include_str!("../../../../templates/site/language.js")),
    ("site.js", include_str!("../../../../templates/site/site.js")),
    ("search.js", include_str!("../../../../templates/site/search.js")),
];

/// Paths are relative to the site's own folder.
pub fn pages(package: &Package, mapping: &Mapping, installs: &[Install], templates: &Templates) -> Result<Files> {
    let catalog = Catalog::new(package, mapping);
    let member_pages = catalog.pages.par_iter().map(|page| {
        let view = MemberView::new(Frame::new(package, &page.path), page, &catalog);
        Ok(((page.path.clone(), templates.render("member", &view)?.into_bytes()), view.anchors()))
    });
    let (member_pages, anchors): (Vec<_>, Vec<Vec<String>>) = member_pages.collect::<Result<_>>()?;
    let mut files = Files::from_iter(member_pages);
    let home = HomeView::new(Frame::new(package, catalog::HOME), installs, &catalog);
    files.insert(catalog::HOME.into(), templates.render("home", &home)?.into_bytes());
    files.insert("members.js".into(), script("members", &catalog.pages)?);
    files.insert("properties.js".into(), script("properties", &PropertyIndex::new(&anchors))?);
    files.extend(ASSETS.map(|(name, content)| (name.to_owned(), content.replace("\r\n", "\n").into_bytes())));
    Ok(files)
}

fn script(name: &str, data: &impl Serialize) -> Result<Vec<u8>> {
    Ok(format!("window.{name} = {};\n", serde_json::to_string(data).context("cannot write the index")?).into_bytes())
}

/// Most names recur in many members, so each is listed once.
#[derive(Serialize)]
struct PropertyIndex<'a> {
    names: Vec<&'a str>,
    /// For each page, the index of each name on it.
    pages: Vec<Vec<usize>>,
}

impl<'a> PropertyIndex<'a> {
    fn new(anchors: &'a [Vec<String>]) -> Self {
        let names = Vec::from_iter(anchors.iter().flatten().map(String::as_str).collect::<BTreeSet<_>>());
        let indexes =
            |page: &Vec<String>| page.iter().filter_map(|name| names.binary_search(&name.as_str()).ok()).collect();
        Self { pages: anchors.iter().map(indexes).collect(), names }
    }
}
