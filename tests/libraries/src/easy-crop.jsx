import { useState } from "react";
import { createRoot } from "react-dom/client";
import Cropper from "react-easy-crop";
import { box, chosen, root } from "../stage.js";

const photo = Object.assign(document.createElement("canvas"), { width: 900, height: 300 }).toDataURL();

function Avatar({ keep = (crop) => crop, ...rest }) {
  const [crop, setCrop] = useState({ x: 0, y: 0 });
  return (
    <Cropper image={photo} aspect={1} crop={crop} onCropChange={(next) => setCrop(keep(next))} {...rest} />
  );
}

const exhibits = {
  sound: () => <Avatar />,
  fenced: () => <Avatar cropSize={{ width: 760, height: 200 }} />,
  mirrored: () => <Avatar keep={({ x, y }) => ({ x: y, y: x })} />,
};
const Editor = chosen(exhibits, () => box("img").left);
createRoot(root).render(<Editor />);
