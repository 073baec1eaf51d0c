import QtQuick 2.0
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "Kinetype"
    mlt_service: "frei0r.kinetype"
    qml: "ui.qml"
}
