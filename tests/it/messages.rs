//! The library's messages name fields, and the command line's name flags.

use std::fs;
use std::path::PathBuf;

use kinetype::{Layer, SceneSpec};

use crate::architecture::rust_files;
use crate::command::{Folder, project_file, stderr};

/// The options and the subcommands that `kinetype --help` and its subcommands' help list.
fn command_line_words() -> Vec<String> {
    let folder = Folder::new();
    let help = |args: &[&str]| String::from_utf8(folder.run(args).stdout).unwrap();
    let root = help(&["--help"]);
    let listed = root.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !name.is_empty());
    let mut words = vec![" -p ".to_owned(), " -o ".to_owned()];
    for name in names {
        words.push(format!("kinetype {name}"));
        let text = help(&["help", name]);
        let options = text.split(|c: char| c != '-' && !c.is_ascii_lowercase());
        words.extend(options.filter(|word| word.len() > 2 && word.starts_with("--")).map(str::to_owned));
    }
    words.sort();
    words.dedup();
    words
}

/// The lines of `source`, outside comments and unit tests, that hold one of `words`.
fn lines_naming<'a>(source: &'a str, words: &[String]) -> Vec<&'a str> {
    let code = source.lines().take_while(|line| *line != "mod tests {").map(str::trim);
    code.filter(|line| !line.starts_with("//") && words.iter().any(|word| line.contains(word))).collect()
}

#[test]
fn no_string_of_the_library_names_a_flag_or_a_subcommand() {
    let words = command_line_words();
    let sample = "// --fit\n\"use --fit\"\n\"see `kinetype fonts`\"\n\"a --> b\"\nmod tests {\n\"--fit\"";
    assert_eq!(lines_naming(sample, &words), ["\"use --fit\"", "\"see `kinetype fonts`\""]);

    let root = PathBuf::from(project_file("src"));
    // The studio writes a command line to copy, and is itself started by one.
    let exempt = ["cli", "studio/command.rs", "studio/guard.rs"].map(|path| root.join(path));
    let mut files = rust_files(&root);
    files.retain(|file| {
        let is_test = file.strip_prefix(&root).unwrap().with_extension("").iter().any(|step| step == "tests");
        !is_test && !exempt.iter().any(|path| file.starts_with(path))
    });
    assert!(files.contains(&root.join("error.rs")));
    for file in files {
        let source = fs::read_to_string(&file).unwrap();
        assert_eq!(lines_naming(&source, &words), [""; 0], "{} should name a `Term`", file.display());
    }
}

#[test]
fn one_warning_is_put_in_the_words_of_where_its_field_was_given() {
    let spec = SceneSpec::new().size(40, 40).layer(Layer::text("Too wide"));
    let fields = r#"lower "font_size", or use "fit" or "size": "auto""#;
    assert!(spec.build().unwrap().warnings()[0].to_string().ends_with(fields));

    let folder = Folder::new();
    folder.write("s.json", spec.to_json()).write("t.csv", "name\nToo wide\n");
    folder.write("who.json", r#"{ "layers": [{ "text": "{who}" }] }"#);
    let flags = "lower --font-size, or use --fit or --size auto";
    for (args, expected) in [
        (&["data", "Too wide", "--size=40x40"][..], flags),
        (&["batch", "t.csv", "{name}", "--size=40x40", "--format=null"], flags),
        (&["data", "--scene=s.json"], fields),
        (&["batch", "t.csv", "--scene=s.json", "--format=null"], fields),
        (&["check", "s.json"], fields),
        (&["data", "--scene=who.json"], "--set who="),
        (&["data", "Hi", "--font=qqqqqqqqqq"], "`kinetype fonts` lists"),
        (&["data", "Hi", "--preset=qqqqqqqqqq"], "`kinetype presets` lists"),
    ] {
        let message = stderr(&folder.command(args).output().unwrap());
        assert!(message.contains(expected), "{args:?}: {message}");
    }
}
