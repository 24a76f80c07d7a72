import { Bar, Container, Section } from "@column-resizer/react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Review({ children = <Section>Diff</Section>, ...props }) {
  return (
    <Container style={{ height: 300 }} {...props}>
      <Section defaultSize={300}>Changes</Section>
      <Bar id="it" className="bar" size={8} />
      {children}
    </Container>
  );
}

function Roomy() {
  return (
    <Review>
      <Section minSize={520}>Diff</Section>
    </Review>
  );
}

function Remembered() {
  const remember = () => {
    const saved = JSON.parse(sessionStorage.getItem("review"));
    saved.sidebar = box("#it").left;
    sessionStorage.setItem("review", JSON.stringify(saved));
  };
  return <Review afterResizing={remember} />;
}

const Layout = chosen({ sound: Review, roomy: Roomy, throws: Remembered }, () => box("#it").left);
createRoot(root).render(<Layout />);
