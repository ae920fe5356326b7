//! The node classes that the sites supply to Java.

use crate::interface::Shape;

const TEMPLATE: &str = include_str!("templates/Node.java.in");

pub fn definition(shape: Shape) -> String {
    let links = shape.links().iter().map(|&link| ("$class", link, "null"));
    let list =
        shape.list().map(|list| ("java.util.List<$class>", list, "new java.util.ArrayList<>()"));
    let (mut fields, mut parameters, mut assignments) = <(String, String, String)>::default();
    for (kind, name, start) in links.chain(list) {
        fields += &format!("    public {kind} {name} = {start};\n");
        parameters += &format!(", {kind} {name}");
        assignments += &format!("        this.{name} = {name};\n");
    }
    TEMPLATE
        .replace("$fields", &fields)
        .replace("$parameters", &parameters)
        .replace("$assignments", &assignments)
        .replace("$class", shape.class())
}
