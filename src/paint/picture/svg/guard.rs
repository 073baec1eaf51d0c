//! Parses an SVG without opening anything else, and refuses one that would grow past the limits.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use roxmltree::{Document, Node, NodeId};
use usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::tally::too_complex;
use crate::input::{decode_file, xml};
use crate::{Color, Error, Place, Result, limits};

const GZIP: &[u8] = &[0x1f, 0x8b];

/// The tree, in which `currentColor` is `color`, and the things of the file that it leaves out.
pub(super) fn parse(name: &str, bytes: &[u8], color: Color) -> Result<(Tree, BTreeSet<&'static str>)> {
    let (mut unpacked, most) = (Vec::new(), limits::SVG_BYTES + 1);
    match bytes.starts_with(GZIP) {
        true => flate2::read::GzDecoder::new(bytes).take(most).read_to_end(&mut unpacked),
        false => bytes.take(most).read_to_end(&mut unpacked),
    }
    .map_err(|cause| Error::input(format!("{name} is damaged: {cause}")).with_help("save it again"))?;
    if unpacked.len() as u64 == most {
        return Err(too_complex(format!("{name} is larger than {} MB", limits::SVG_BYTES >> 20)));
    }
    let text = decode_file(name, &unpacked)?;
    // A declaration has to come first, and says nothing that is still needed.
    let text = text.replacen("<?xml ", "<?old ", 1);
    let document = xml::parse(name, &text)?;
    let root = document.root_element();
    let at = |node: Node<'_, '_>| Place::new(name, &*text, node.range().start..node.range().start + 1);
    if root.tag_name().name() != "svg" {
        return Err(Error::input(format!("{name} is not an SVG")).with_help("save it as SVG").at(at(root)));
    }
    let ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Census { ids, known: HashMap::new() }.size_of(root, 0).map_err(|(node, error)| error.at(at(node)))?;

    let sets_color =
        root.has_attribute("color") || root.attribute("style").is_some_and(|style| style.contains("color"));
    let style_sheet = (!sets_color).then(|| format!("svg {{ color: {} }}", color.to_hex()));
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = Options { style_sheet, max_depth: 2 * limits::XML_DEPTH as u32, ..Options::default() };
    let tree = Tree::from_xmltree(&document, &options, &Resolvers { image_href }).map_err(|cause| {
        Error::input(format!("{name} cannot be drawn: {cause}"))
            .with_help("give it a viewBox, or save it again as plain SVG")
    })?;
    Ok((tree, left_out(&document)))
}

fn link<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href").map(|attribute| attribute.value().trim())
}

fn left_out(document: &Document<'_>) -> BTreeSet<&'static str> {
    let is_foreign =
        |text: &str| text.split("url(").skip(1).any(|rest| !rest.trim_start_matches(['"', '\'', ' ']).starts_with('#'));
    let loss = |node: Node<'_, '_>| match node.tag_name().name() {
        "text" | "flowRoot"
            if node.descendants().any(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty())) =>
        {
            Some("text (turn it into outlines)")
        }
        "image" => Some("pictures"),
        "foreignObject" if node.parent().is_none_or(|parent| !parent.has_tag_name("switch")) => Some("HTML"),
        "animate" | "animateTransform" | "animateMotion" | "animateColor" | "set" => Some("animation"),
        "style" if node.text().is_some_and(|css| css.contains("@keyframes")) => Some("animation"),
        "style" if node.text().is_some_and(|css| css.contains("@import")) => Some("links to other files"),
        "script" => Some("scripts"),
        name if name != "a" && link(node).is_some_and(|link| !link.starts_with('#')) => Some("links to other files"),
        _ if node.attributes().any(|attribute| is_foreign(attribute.value())) => Some("links to other files"),
        _ if node.attribute("vector-effect").is_some_and(|effect| effect != "none") => {
            Some("strokes that do not scale")
        }
        _ => None,
    };
    document.descendants().filter_map(loss).collect()
}

/// Counts elements as the parser will copy them, before it does.
struct Census<'a, 'input> {
    ids: HashMap<&'a str, Node<'a, 'input>>,
    /// Each element's count, and how deep its elements go.
    known: HashMap<NodeId, (usize, usize)>,
}

impl<'a, 'input> Census<'a, 'input> {
    fn size_of(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<(usize, usize), (Node<'a, 'input>, Error)> {
        let known = self.known.get(&node.id()).copied();
        if depth + known.map_or(0, |(_, below)| below) > limits::XML_DEPTH {
            return Err((
                node,
                too_complex(format!("elements and their links are nested more than {} deep", limits::XML_DEPTH)),
            ));
        }
        if let Some(known) = known {
            return Ok(known);
        }
        // The parser breaks a cycle.
        self.known.insert(node.id(), (0, 0));
        // A marker is copied to each corner.
        let corners =
            ["d", "points"].iter().filter_map(|name| node.attribute(*name)).map(|it| it.len() / 4).sum::<usize>();
        let mut used: Vec<(Node<'a, 'input>, usize)> =
            node.children().filter(Node::is_element).map(|it| (it, 1)).collect();
        used.extend(link(node).and_then(|link| self.ids.get(link.strip_prefix('#')?)).map(|&it| (it, 1)));
        for attribute in node.attributes() {
            let ids = attribute.value().split("url(#").skip(1).filter_map(|rest| self.ids.get(rest.split(')').next()?));
            let copies = if attribute.name() == "marker-mid" || attribute.name() == "marker" { corners + 1 } else { 1 };
            used.extend(ids.filter(|it| !it.tag_name().name().ends_with("Gradient")).map(|&it| (it, copies)));
        }
        // A long path weighs as many elements.
        let (mut count, mut below) = (1 + corners / 256, 0);
        for (other, copies) in used {
            let (size, levels) = self.size_of(other, depth + 1)?;
            (count, below) = (count.saturating_add(size.saturating_mul(copies)), below.max(levels + 1));
            if count > limits::SVG_ELEMENTS {
                return Err((node, too_complex(format!("this comes to more than {} elements", limits::SVG_ELEMENTS))));
            }
        }
        self.known.insert(node.id(), (count, below));
        Ok((count, below))
    }
}
