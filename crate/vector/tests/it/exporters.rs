//! SVG in the manner of each drawing program. Each picture is red on the left and blue on the right.

use super::*;

/// Checks the picture, and returns what is reported.
#[track_caller]
fn reported(text: &str) -> Vec<String> {
    let (graphic, problems) = read(Format::Svg, text.as_bytes());
    let graphic = graphic.unwrap_or_else(|| panic!("{problems:?}"));
    assert_pixels(&draw(&graphic, 0.0), &[(10, 50, RED), (90, 50, BLUE)]);
    assert!(graphic.is_complete(), "{problems:?}");
    problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn inkscape_has_namespaces_millimetres_linked_gradients_and_path_effects() {
    let text = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="10mm" height="10mm" viewBox="0 0 10 10" version="1.1" inkscape:version="1.3" sodipodi:docname="a.svg"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview pagecolor="#ffffff"><inkscape:grid type="xygrid"/></sodipodi:namedview>
  <defs>
    <inkscape:path-effect effect="fillet_chamfer" id="effect1" only_selected="false"/>
    <linearGradient id="swatch" inkscape:swatch="solid"><stop style="stop-color:#0000ff;stop-opacity:1;" offset="0"/></linearGradient>
    <linearGradient xlink:href="#swatch" id="used" x2="10" gradientUnits="userSpaceOnUse"/>
    <marker id="Dot" style="overflow:visible"><path d="M 0,0 H 0.1 V 0.1 Z" style="fill:context-stroke"/></marker>
  </defs>
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" transform="translate(-20,-30)">
    <path style="fill:#ff0000;-inkscape-stroke:none;marker-mid:url(#Dot)" d="m 20,30 h 5 v 10 h -5 z" inkscape:path-effect="#effect1"/>
    <rect style="fill:url(#used)" x="25" y="30" width="5" height="10"/>
    <flowRoot><flowPara>Words</flowPara></flowRoot>
  </g>
</svg>"##;
    assert_eq!(reported(text), ["`<flowRoot>` in SVG is ignored"]);
}

#[test]
fn illustrator_has_entities_classes_and_a_switch_around_its_own_data() {
    let text = r##"<?xml version="1.0" encoding="iso-8859-1"?>
<!-- Generator: Adobe Illustrator 25.0.0, SVG Export Plug-In . SVG Version: 6.00 Build 0)  -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
	<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
	<!ENTITY ns_svg "http://www.w3.org/2000/svg">
	<!ENTITY st2 "fill:#0000FF;">
]>
<svg version="1.1" id="图层_1" xmlns:i="&ns_ai;" xmlns="&ns_svg;" xmlns:xlink="http://www.w3.org/1999/xlink" x="0px" y="0px"
	 viewBox="0 0 10 10" style="enable-background:new 0 0 10 10;" xml:space="preserve">
<style type="text/css"><![CDATA[
	.st0,.st9{fill:#FF0000;}
	.st1{clip-path:url(#SVGID_2_);}
]]></style>
<switch>
	<foreignObject requiredExtensions="&ns_ai;" x="0" y="0" width="1" height="1"><i:pgfRef xlink:href="#adobe_illustrator_pgf"/></foreignObject>
	<g i:extraneous="self">
		<rect style="&st2;" width="10" height="10"/>
		<defs><rect id="SVGID_1_" width="5" height="10"/></defs>
		<clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
		<g class="st1"><rect class="st0" width="10" height="10"/></g>
	</g>
</switch>
<i:pgf id="adobe_illustrator_pgf"><![CDATA[ eJzs<vWl3 ]]></i:pgf>
</svg>"##;
    assert_eq!(reported(text), [""; 0]);
}

#[test]
fn figma_has_filters_alpha_masks_image_patterns_and_wide_gamut_colours() {
    let text = format!(
        r##"<svg width="10" height="10" viewBox="0 0 10 10" fill="none" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
<foreignObject width="10" height="10"><div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter:blur(2px)"></div></foreignObject>
<rect width="10" height="10" fill="url(#pattern0_1_2)"/>
<mask id="mask0_1_2" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" width="5" height="10"><rect width="5" height="10" fill="black"/></mask>
<rect width="5" height="10" fill="lime"/>
<g mask="url(#mask0_1_2)" filter="url(#filter0_d_1_2)">
<rect width="10" height="10" fill="#FF0000" style="fill:#FF0000;fill:color(display-p3 0.9175 0.2003 0.1386);fill-opacity:1;"/>
</g>
<defs>
<filter id="filter0_d_1_2" x="0" y="0" width="10" height="10" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB">
<feFlood flood-opacity="0" result="BackgroundImageFix"/><feOffset dy="4"/><feGaussianBlur stdDeviation="2"/>
<feBlend mode="normal" in="SourceGraphic" in2="BackgroundImageFix" result="shape"/>
</filter>
<pattern id="pattern0_1_2" patternContentUnits="objectBoundingBox" width="1" height="1"><use xlink:href="#image0_1_2" transform="scale(0.5 1)"/></pattern>
<image id="image0_1_2" width="2" height="1" xlink:href="{}"/>
</defs>
</svg>"##,
        png_url()
    );
    assert_eq!(reported(&text), ["`<foreignObject>` in SVG is ignored", "`<filter>` in SVG is ignored"]);
}
