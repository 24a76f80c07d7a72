import { useState } from "react";
import { createRoot } from "react-dom/client";
import ReactCrop from "react-image-crop";
import "react-image-crop/dist/ReactCrop.css";
import { box, chosen, root } from "../stage.js";

const START = { unit: "px", x: 60, y: 60, width: 200, height: 150 };
const photo = <div style={{ width: 700, height: 450, background: "linear-gradient(#9cf, #482)" }} />;

function Cropper() {
  const [crop, setCrop] = useState(START);
  return (
    <ReactCrop crop={crop} onChange={setCrop} minWidth={50} keepSelection>
      {photo}
    </ReactCrop>
  );
}

function Avatar() {
  const [crop, setCrop] = useState(START);
  return (
    <ReactCrop crop={crop} onChange={setCrop} maxWidth={256} maxHeight={256}>
      {photo}
    </ReactCrop>
  );
}

function Upload() {
  const [crop, setCrop] = useState(START);
  const [status] = useState("idle");
  return (
    <ReactCrop crop={crop} onChange={setCrop} disabled={status !== "ready"}>
      {photo}
    </ReactCrop>
  );
}

const exhibits = { sound: Cropper, wide: Avatar, off: Upload };
const Editor = chosen(exhibits, () => box(".ReactCrop__crop-selection").right);
createRoot(root).render(<Editor />);
