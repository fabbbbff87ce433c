/** As an image, a picture can run no script and load nothing. */
export function Svg({ svg, description }: { svg: string; description: string }) {
  return <img class="picture" alt={description} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
