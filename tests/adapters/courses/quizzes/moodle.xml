<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <!-- question: 0 -->
  <question type="category">
    <category><text>$course$/top/Default for Physics/AC//DC</text></category>
  </question>
  <question type="multichoice">
    <name><text>Unit of current</text></name>
    <questiontext format="html">
      <text><![CDATA[<p dir="ltr">Which is the unit
        of <strong>current</strong>?<br></p>]]></text>
    </questiontext>
    <idnumber>unit-1</idnumber>
    <single>true</single>
    <answer fraction="100" format="html"><text><![CDATA[<p>ampere</p>]]></text></answer>
    <answer fraction="-50" format="html"><text><![CDATA[<p>m/s<sup>2</sup></p>]]></text></answer>
    <answer fraction="50" format="html"><text>\( \Omega \)</text></answer>
  </question>
  <question type="numerical">
    <name><text>Lamp</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>A 10&nbsp;V cell lights this 4 Ω lamp. What current flows?</p>
        <p><img src="@@PLUGINFILE@@/lamp%201.png?time=17" alt=""></p>]]></text>
      <file name="lamp 1.png" path="/" encoding="base64">iVBORw0KGgoAAAANSUhEUgAAACgAAAAUAQAAAADXPUIWAAAADElEQVR4nGNgGBgAAAB4AAELzr0IAAAAAElFTkSuQmCC</file>
    </questiontext>
    <idnumber></idnumber>
    <answer fraction="100"><text>2.5</text><tolerance>0.1</tolerance></answer>
    <answer fraction="0"><text>*</text><tolerance>0</tolerance></answer>
    <units>
      <unit><multiplier>1000</multiplier><unit_name>mA</unit_name></unit>
      <unit><multiplier>1</multiplier><unit_name>A</unit_name></unit>
    </units>
    <hint format="html"><text><![CDATA[<p>Which law applies?</p>]]></text></hint>
  </question>
  <question type="essay">
    <name><text>Discuss</text></name>
    <questiontext format="html"><text>Discuss Ohm's life.</text></questiontext>
  </question>
  <question type="truefalse">
    <name><text>Water</text></name>
    <questiontext format="html"><text><![CDATA[Pure H<sub>2</sub>O conducts well.]]></text></questiontext>
    <answer fraction="0"><text>true</text></answer>
    <answer fraction="100"><text>false</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>Metal</text></name>
    <questiontext format="plain_text"><text>Which metal are power lines made of?</text></questiontext>
    <usecase>0</usecase>
    <answer fraction="100"><text>aluminium</text></answer>
    <answer fraction="100"><text>aluminum</text></answer>
    <answer fraction="100"><text>alu*</text></answer>
    <answer fraction="50"><text>copper</text></answer>
  </question>
</quiz>
