//! One option for each field of [`Style`], made from its schema so that the two cannot differ.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use crate::input::names;
use crate::text::style::{Css, Fill};
use crate::{Fonts, Layer, Result, Style};

/// The style options that were given, as a scene file would hold them.
#[derive(Clone, Debug, Default)]
pub(in crate::cli) struct StyleArgs(Map<String, Value>);

impl StyleArgs {
    /// The fields that they set.
    pub(in crate::cli) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// `style` with these options in place of its own.
    pub(in crate::cli) fn apply(&self, style: &Style) -> Result<Style> {
        style.overridden(&self.0)
    }

    /// As [`apply`](Self::apply), for a layer from a file, whose paths count from another folder than ours do.
    pub(in crate::cli) fn apply_from_here(&self, layer: &mut Layer) -> Result<()> {
        let absolute = |path: &Path| crate::input::absolute(path).display().to_string();
        let mut options = self.0.clone();
        for font in options.get_mut("font").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(file) = font.as_str().filter(|name| Fonts::is_file(name)) {
                *font = absolute(file.as_ref()).into();
            }
        }
        if let Some(fill) = options.get_mut("fill")
            && let Ok(Fill::Image(path)) = Css::<Fill>::parse(fill.as_str().unwrap_or_default()).as_deref()
        {
            *fill = format!("url({})", absolute(path)).into();
        }
        let style = layer.style.overridden(&options)?;
        match layer.deferred.get_mut("style") {
            Some(Value::Object(own)) => {
                own.retain(|own, _| !options.keys().any(|name| names::same(own, name)));
                own.extend(options);
            }
            _ => layer.style = style,
        }
        Ok(())
    }
}

/// How an option is written.
enum Kind {
    Flag,
    Number,
    Choice(Vec<String>),
    Text,
    /// A text that may be left out.
    TextOrFlag,
    Repeated,
}

struct StyleOption {
    name: String,
    kind: Kind,
    help: String,
}

fn options() -> &'static [StyleOption] {
    static OPTIONS: std::sync::LazyLock<Vec<StyleOption>> = std::sync::LazyLock::new(|| {
        let generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
        let schema = generator.into_root_schema_for::<Style>();
        let fields = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
        fields.map(|(name, field)| StyleOption { name: name.clone(), kind: kind(field), help: help(field) }).collect()
    });
    &OPTIONS
}

fn kind(field: &Value) -> Kind {
    let variants = field["oneOf"].as_array().into_iter().flatten().map(|variant| &variant["const"]);
    let choices = variants.chain(field["enum"].as_array().into_iter().flatten());
    let choices: Vec<String> = choices.filter_map(Value::as_str).map(str::to_owned).collect();
    match field["type"].as_str().or(field["type"][0].as_str()) {
        _ if !choices.is_empty() => Kind::Choice(choices),
        _ if field["default"].is_array() => Kind::Repeated,
        Some("boolean") => Kind::Flag,
        _ if field["type"][1] == "boolean" => Kind::TextOrFlag,
        Some("number" | "integer") => Kind::Number,
        _ => Kind::Text,
    }
}

fn help(field: &Value) -> String {
    let description = field["description"].as_str().unwrap_or_default().trim_end_matches('.');
    match &field["default"] {
        Value::Number(number) => format!("{description} [default: {}]", number.as_f64().unwrap_or_default()),
        Value::String(text) => format!("{description} [default: {text}]"),
        Value::Array(_) => format!("{description} (may be repeated)"),
        _ => description.to_owned(),
    }
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a finite number, with no unit")
}

impl StyleOption {
    fn to_arg(&self) -> Arg {
        let arg = Arg::new(&self.name).long(self.name.replace('_', "-")).help(&self.help).help_heading("Style");
        let value_name = self.name.rsplit('_').next().unwrap_or_default().to_uppercase();
        match &self.kind {
            Kind::Flag => arg.action(ArgAction::SetTrue),
            Kind::Number => arg.value_name("N").value_parser(finite).allow_negative_numbers(true),
            Kind::Choice(choices) => {
                let choices = PossibleValuesParser::new(choices.iter().map(PossibleValue::new));
                arg.value_name(value_name).value_parser(choices).ignore_case(true)
            }
            Kind::Text => arg.value_name(value_name),
            Kind::TextOrFlag => arg.value_name(value_name).num_args(0..=1).default_missing_value("true"),
            // A shadow's offset, or a feature that is turned off, starts with a minus.
            Kind::Repeated => arg.value_name(value_name).action(ArgAction::Append).allow_hyphen_values(true),
        }
    }

    fn given(&self, matches: &ArgMatches) -> Option<Value> {
        match self.kind {
            Kind::Flag => matches.get_flag(&self.name).then_some(true.into()),
            Kind::Number => matches.get_one::<f64>(&self.name).map(|&number| number.into()),
            Kind::Choice(_) | Kind::Text | Kind::TextOrFlag => {
                matches.get_one::<String>(&self.name).map(|text| text.as_str().into())
            }
            Kind::Repeated => matches.get_many::<String>(&self.name).map(|texts| texts.cloned().collect()),
        }
    }
}

impl Args for StyleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(options().iter().map(StyleOption::to_arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for StyleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(options().iter().filter_map(|option| Some((option.name.clone(), option.given(matches)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
