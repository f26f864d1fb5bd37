//! `bridgegen migrate`.

mod adoption;
mod destination;
mod origin;
mod packages;
mod pulumi;

use std::path::PathBuf;

use base::{Console, Error, Result, count};
use codegen::Target;
use codegen::migration::{BUILT_IN, Configuration, Converted, Layout, NoteKind, Request};
use migrate::{Difference, Stack, State, Urns, secrets};
use serde_json::json;

use self::destination::Destination;
use self::origin::Origin;
use self::pulumi::Pulumi;
use super::flags;
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen migrate infra --language typescript --out infra-pulumi
  terraform -chdir=infra state pull | bridgegen migrate infra --language python --out infra-pulumi --state -";

/// Each preview can show that one more resource down a chain holds a secret.
const MAX_PREVIEWS: usize = 8;

/// Turn a Terraform configuration and its state into a Pulumi project and stack, with nothing recreated
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder in which you run Terraform
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the program
    #[arg(long, value_parser = flags::target())]
    language: Target,
    /// The folder of the new project, which also gives it its name
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The stack to fill [default: the Terraform workspace, or dev]
    #[arg(long, value_name = "NAME")]
    stack: Option<String>,
    /// Read this state; `-` is standard input [default: the workspace's local state]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Use the bridgegen project in DIR for its provider, instead of making a package
    #[arg(long, value_name = "DIR")]
    package: Vec<PathBuf>,
    /// Read variables from FILE, as Terraform's -var-file does
    #[arg(long, value_name = "FILE")]
    var_file: Vec<PathBuf>,
    /// How a new stack encrypts its secrets, as for `pulumi stack init`
    #[arg(long, value_name = "PROVIDER")]
    secrets_provider: Option<String>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (console, origin) = (&session.console, Origin::open(&self.folder)?);
        let configuration = origin.configuration(&self.var_file)?;
        let state = origin.state(self.state.as_deref())?;
        let workspace = origin.workspace();
        let stack = self.stack.clone().unwrap_or_else(|| {
            if workspace == origin::DEFAULT_WORKSPACE { "dev".to_owned() } else { workspace.clone() }
        });
        let wanted = packages::choose(&providers(&configuration, &state), &origin, &self.package, session)?;

        let mut destination = Destination::open(&self.out, console)?;
        let pulumi = Pulumi { folder: &self.out, stack: &stack };
        let exported = destination.claim_stack(&pulumi, self.secrets_provider.as_deref())?;
        let installed = packages::install(wanted, &destination, self.language, console)?;

        let addresses: Vec<_> = state.instances.iter().map(|instance| &instance.address).collect();
        let layout = Layout::new(&configuration, &destination.name, &addresses);
        let urns =
            Urns { project: &destination.name, stack: stack.rsplit('/').next().unwrap_or_default(), layout: &layout };
        let entries = adoption::adopt(&state, urns, &installed, console)?;
        let request = Request {
            name: &destination.name,
            stack: &stack,
            target: self.language,
            configuration: &configuration,
            layout: &layout,
            records: &adoption::records(&state, &entries, &layout),
            packages: &installed.packages,
            folder: &origin,
            origin: &destination.way_to(&origin.real_path),
            workspace: &workspace,
        };
        let mut converted = request.convert()?;
        adoption::add_named_files(&state, &entries, &request, &mut converted);
        let instances = entries.len();
        let mut resources = Stack::new(urns, entries, outputs(&state, &converted));

        destination.write(std::mem::take(&mut converted.files), console)?;
        pulumi.configure(&converted.settings, !self.package.is_empty())?;
        let progress = console.progress("Installing the program's dependencies");
        pulumi.install(self.language)?;
        drop(progress);
        let differences = prove(&pulumi, &mut resources, &exported, console)?;
        if differences.is_empty() {
            destination.finish()?;
        }
        let text = self.describe(&stack, instances, &converted, &differences);
        let packages: Vec<_> = installed
            .packages
            .iter()
            .map(|it| json!({"name": it.package.name, "provider": it.key, "version": it.version}))
            .collect();
        let json = json!({
            "project": destination.name,
            "stack": stack,
            "instances": instances,
            "packages": packages,
            "notes": converted.notes,
            "differences": differences,
        });
        Ok(Report::summary(text, json).failed_if(!differences.is_empty()))
    }

    fn describe(&self, stack: &str, instances: usize, converted: &Converted, differences: &[Difference]) -> String {
        let out = self.out.display();
        let mut text =
            format!("Wrote the project in {out}, and put {} into its stack {stack}.\n", count(instances, "resource"));
        let headings = [
            (NoteKind::FromState, "These have the value that the state holds, and are marked FROM STATE in the code:"),
            (NoteKind::LeftOut, "These are left out:"),
            (NoteKind::NotCopied, "These files stay in the Terraform folder:"),
        ];
        for (kind, heading) in headings {
            let lines: String = converted
                .notes
                .iter()
                .filter(|note| note.kind == kind)
                .map(|note| format!("  {}: {}\n", note.place, note.detail))
                .collect();
            text.extend((!lines.is_empty()).then(|| format!("\n{heading}\n{lines}")));
        }
        if differences.is_empty() {
            return text
                + &format!("\nThe preview is empty. From now on, run `pulumi up` in {out} instead of Terraform.\n");
        }
        text += "\nThe preview is NOT empty. Nothing was changed, but `pulumi up` would do this:\n";
        for Difference { operation, urn, properties } in differences {
            text += &format!("  {operation} {urn}\n");
            text.extend(properties.iter().map(|property| format!("      {property}\n")));
        }
        text + "\nIf `terraform plan` shows the same, apply that first. Otherwise correct the program. Then run this command again.\n"
    }
}

/// `namespace/type` of each provider that the configuration or the state needs.
fn providers(configuration: &Configuration, state: &State) -> Vec<String> {
    let mut keys = configuration.providers();
    keys.extend(state.instances.iter().filter(|it| !it.address.is_data).map(|it| it.provider.key.clone()));
    keys.into_iter().filter(|key| key != BUILT_IN).collect()
}

fn outputs(state: &State, converted: &Converted) -> serde_json::Map<String, serde_json::Value> {
    let held = state.outputs.iter().filter_map(|(name, held)| Some((converted.outputs.get(name)?, held)));
    held.map(|(name, held)| {
        (name.clone(), if held.is_secret { secrets::hidden(&held.value) } else { held.value.clone() })
    })
    .collect()
}

/// Writes the stack, and gives what an update of it would do.
fn prove(
    pulumi: &Pulumi,
    stack: &mut Stack,
    exported: &serde_json::Value,
    console: &Console,
) -> Result<Vec<Difference>> {
    let _progress = console.progress("Writing the stack and previewing it");
    pulumi.import(&stack.deployment(exported))?;
    let mut differences = Vec::new();
    for _ in 0..MAX_PREVIEWS {
        let (preview, plan) = pulumi
            .preview()
            .map_err(|error: Error| error.remedy("nothing was changed; correct that, and run this command again"))?;
        differences = preview.differences();
        differences.extend(plan.changed_outputs());
        let may_differ = stack.learn(plan);
        pulumi.import(&stack.deployment(exported))?;
        if differences.is_empty() || !may_differ {
            break;
        }
    }
    Ok(differences)
}
