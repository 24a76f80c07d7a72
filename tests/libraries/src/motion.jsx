import { motion } from "motion/react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const CARD = { id: "it", className: "card", dragMomentum: false };
const exhibits = {
  sound: () => <motion.div {...CARD} drag />,
  bounds: () => <motion.div {...CARD} drag dragConstraints={{ left: 0, right: 80 }} dragElastic={0} />,
  elastic: () => <motion.div {...CARD} drag dragConstraints={{ left: 0, right: 60 }} />,
  axis: () => <motion.div {...CARD} drag="y" />,
  home: () => <motion.div {...CARD} drag dragSnapToOrigin />,
};
const Sheet = chosen(exhibits, () => box("#it").left);
createRoot(root).render(<Sheet />);
