//! `kinetype templates`.

use clap::Args;
use serde_json::{Map, Value, json};

use super::console;
use crate::input::json::{pretty, to_value};
use crate::{Result, SceneSpec};

#[derive(Args, Clone, Debug)]
pub(super) struct TemplatesArgs {
    /// Print this template's JSON
    name: Option<String>,
    /// List them as JSON, with their variables and variants
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &TemplatesArgs) -> Result<()> {
    let load = |name: &str| SceneSpec::parse(name, SceneSpec::builtin_source(name)?);
    match (&args.name, args.json) {
        (Some(name), false) => console::print(SceneSpec::builtin_source(name)?),
        (Some(name), true) => console::print(&pretty(&summary(name, &load(name)?))),
        (None, true) => {
            let all = SceneSpec::builtin_names().map(|name| Ok(summary(name, &load(name)?)));
            console::print(&pretty(&all.collect::<Result<Value>>()?))
        }
        (None, false) => {
            let width = SceneSpec::builtin_names().map(str::len).max().unwrap_or(0);
            let entry = |name| {
                let template = load(name)?;
                let variables: Vec<&str> = template.declarations().iter().map(|variable| &*variable.name).collect();
                Ok(format!(
                    "{name:width$}  {}\n{:width$}  [{}]\n",
                    template.get_description().unwrap_or_default(),
                    "",
                    variables.join(", ")
                ))
            };
            let listing: String = SceneSpec::builtin_names().map(entry).collect::<Result<_>>()?;
            console::print(
                &(listing
                    + "\nVariables are in brackets: kinetype render --scene NAME --set name=Ada --variant tall -o ada.mov\n"),
            )
        }
    }
}

fn summary(name: &str, template: &SceneSpec) -> Value {
    let variables: Map<String, Value> =
        template.declarations().iter().map(|it| (it.name.clone(), to_value(it))).collect();
    json!({
        "name": name,
        "description": template.get_description(),
        "variables": variables,
        "variants": template.variants().collect::<Vec<_>>(),
    })
}
