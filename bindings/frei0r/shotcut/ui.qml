import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12

// One field for each of the filter's parameters that an editor needs.
Item {
    width: 350
    height: fields.implicitHeight + 16

    ColumnLayout {
        id: fields

        anchors.left: parent.left
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: 8

        Repeater {
            model: [
                { name: "scene", label: "Scene", hint: "A template, or the path of a scene or a pack", first: "lower-third" },
                { name: "text", label: "Text", hint: "The text, or the first one of the scene" },
                { name: "variables", label: "Variables", hint: "role: Writer; brand: teal" },
                { name: "variant", label: "Variant", hint: "tall" },
                { name: "start", label: "Start", hint: "Seconds" },
                { name: "duration", label: "Duration", hint: "Seconds" },
                { name: "presets", label: "Presets", hint: "Without a scene: rise fade-out" },
                { name: "style", label: "Style", hint: "Without a scene: font_size: 80; color: gold" },
                { name: "anchor", label: "Anchor", hint: "Without a scene: bottom_left" },
                { name: "position", label: "Position", hint: "Without a scene: 8% 88%" }
            ]

            RowLayout {
                Label {
                    text: modelData.label
                    horizontalAlignment: Text.AlignRight
                    Layout.preferredWidth: 70
                }

                TextField {
                    // MLT takes a value with = for keyframes, unless it is in quotes. It saves those as 0="…".
                    function save() {
                        filter.resetProperty(modelData.name);
                        filter.set(modelData.name, text.includes("=") ? '"' + text + '"' : text);
                    }

                    placeholderText: modelData.hint
                    selectByMouse: true
                    Layout.fillWidth: true
                    onEditingFinished: save()
                    Component.onCompleted: {
                        if (filter.isNew && modelData.first)
                            filter.set(modelData.name, modelData.first);
                        const value = filter.get(modelData.name);
                        text = value.includes("=") ? value.replace(/^(?:[\d:.]+=)?"(.*)"$/, "$1") : value;
                    }
                }
            }
        }
    }
}
