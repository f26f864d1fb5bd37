//! A static reference site: one page for each member, which shows whichever language is chosen.
//!
//! No page lists the other pages, or the site would grow with the square of the package. The
//! navigation and the search read two scripts instead, which unlike JSON also load from `file://`.

mod catalog;
mod html;
mod index;
mod installation;
mod properties;
mod settings;
mod view;

use base::{Files, Result};
use codegen::Templates;
use mapping::Mapping;
use model::Package;
use rayon::prelude::*;
use semver::Version;

use self::catalog::Catalog;
use self::installation::InstallationView;
use self::view::{Frame, HomeView, MemberView};
use crate::install;

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../../templates/site/", $name))
    };
}

/// Each file, and its parts. The templates name the files, and a project may have its own copy of those.
const ASSETS: [(&str, &[&str]); 4] = [
    ("site.css", &[asset!("site.css")]),
    ("language.js", &[asset!("language.js")]),
    ("site.js", &[asset!("navigation.js"), asset!("code.js"), asset!("place.js")]),
    ("search.js", &[asset!("find.js"), asset!("search.js")]),
];

/// What the site is made from, beside the package.
pub struct Site<'a> {
    pub templates: Templates,
    /// The last version that was tagged.
    pub release: Option<&'a Version>,
    /// The Terraform name of the resource in the installation page's program, if the project has chosen one.
    pub first_resource: Option<&'a str>,
}

/// The templates must escape HTML. Paths are relative to the site's own folder. `major` is the major version of the SDKs.
pub fn pages(package: &Package, mapping: &Mapping, major: u64, site: &Site) -> Result<Files> {
    let (catalog, templates) = (Catalog::new(package, mapping, major), &site.templates);
    let member_pages = catalog.pages.par_iter().map(|page| {
        let view = MemberView::new(Frame::new(package, &page.path), page, &catalog);
        Ok(((page.path.clone(), templates.render("member", &view)?.into_bytes()), view.nodes))
    });
    let (member_pages, nodes): (Vec<_>, Vec<_>) = member_pages.collect::<Result<_>>()?;
    let mut files = Files::from_iter(member_pages);
    let installs = install::of_release(package, major, site.release);
    let home = HomeView::new(Frame::new(package, catalog::HOME), &installs, &catalog);
    files.insert(catalog::HOME.into(), templates.render("home", &home)?.into_bytes());
    let installation = InstallationView::new(&catalog, &installs, site)?;
    files.insert(installation::PATH.into(), templates.render("installation", &installation)?.into_bytes());
    files.insert("members.js".into(), index::members(&catalog)?);
    files.insert("properties.js".into(), index::properties(package, &nodes)?);
    files.extend(ASSETS.map(|(name, parts)| (name.to_owned(), parts.join("\n").replace("\r\n", "\n").into_bytes())));
    Ok(files)
}
