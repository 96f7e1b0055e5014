// What the page uses of the layout library.
declare namespace dagre {
  type Point = { x: number; y: number };
  type Size = { width: number; height: number };
  namespace graphlib {
    class Graph {
      setGraph(options: { nodesep: number; ranksep: number }): this;
      setNode(node: number, size: Size): this;
      setEdge(from: number, to: number, label: object): this;
      node(node: number): Point & Size;
      edge(from: number, to: number): { points: Point[] };
    }
  }
  function layout(graph: graphlib.Graph): void;
}
