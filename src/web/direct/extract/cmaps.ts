// Adobe's character maps, one import for each file in the `cmaps` folder of pdfjs-dist. They are
// imported because the parser can read no files.
import m0 from "pdfjs-dist/cmaps/78-EUC-H.bcmap" with { type: "bytes" };
import m1 from "pdfjs-dist/cmaps/78-EUC-V.bcmap" with { type: "bytes" };
import m2 from "pdfjs-dist/cmaps/78-H.bcmap" with { type: "bytes" };
import m3 from "pdfjs-dist/cmaps/78-RKSJ-H.bcmap" with { type: "bytes" };
import m4 from "pdfjs-dist/cmaps/78-RKSJ-V.bcmap" with { type: "bytes" };
import m5 from "pdfjs-dist/cmaps/78-V.bcmap" with { type: "bytes" };
import m6 from "pdfjs-dist/cmaps/78ms-RKSJ-H.bcmap" with { type: "bytes" };
import m7 from "pdfjs-dist/cmaps/78ms-RKSJ-V.bcmap" with { type: "bytes" };
import m8 from "pdfjs-dist/cmaps/83pv-RKSJ-H.bcmap" with { type: "bytes" };
import m9 from "pdfjs-dist/cmaps/90ms-RKSJ-H.bcmap" with { type: "bytes" };
import m10 from "pdfjs-dist/cmaps/90ms-RKSJ-V.bcmap" with { type: "bytes" };
import m11 from "pdfjs-dist/cmaps/90msp-RKSJ-H.bcmap" with { type: "bytes" };
import m12 from "pdfjs-dist/cmaps/90msp-RKSJ-V.bcmap" with { type: "bytes" };
import m13 from "pdfjs-dist/cmaps/90pv-RKSJ-H.bcmap" with { type: "bytes" };
import m14 from "pdfjs-dist/cmaps/90pv-RKSJ-V.bcmap" with { type: "bytes" };
import m15 from "pdfjs-dist/cmaps/Add-H.bcmap" with { type: "bytes" };
import m16 from "pdfjs-dist/cmaps/Add-RKSJ-H.bcmap" with { type: "bytes" };
import m17 from "pdfjs-dist/cmaps/Add-RKSJ-V.bcmap" with { type: "bytes" };
import m18 from "pdfjs-dist/cmaps/Add-V.bcmap" with { type: "bytes" };
import m19 from "pdfjs-dist/cmaps/Adobe-CNS1-0.bcmap" with { type: "bytes" };
import m20 from "pdfjs-dist/cmaps/Adobe-CNS1-1.bcmap" with { type: "bytes" };
import m21 from "pdfjs-dist/cmaps/Adobe-CNS1-2.bcmap" with { type: "bytes" };
import m22 from "pdfjs-dist/cmaps/Adobe-CNS1-3.bcmap" with { type: "bytes" };
import m23 from "pdfjs-dist/cmaps/Adobe-CNS1-4.bcmap" with { type: "bytes" };
import m24 from "pdfjs-dist/cmaps/Adobe-CNS1-5.bcmap" with { type: "bytes" };
import m25 from "pdfjs-dist/cmaps/Adobe-CNS1-6.bcmap" with { type: "bytes" };
import m26 from "pdfjs-dist/cmaps/Adobe-CNS1-UCS2.bcmap" with { type: "bytes" };
import m27 from "pdfjs-dist/cmaps/Adobe-GB1-0.bcmap" with { type: "bytes" };
import m28 from "pdfjs-dist/cmaps/Adobe-GB1-1.bcmap" with { type: "bytes" };
import m29 from "pdfjs-dist/cmaps/Adobe-GB1-2.bcmap" with { type: "bytes" };
import m30 from "pdfjs-dist/cmaps/Adobe-GB1-3.bcmap" with { type: "bytes" };
import m31 from "pdfjs-dist/cmaps/Adobe-GB1-4.bcmap" with { type: "bytes" };
import m32 from "pdfjs-dist/cmaps/Adobe-GB1-5.bcmap" with { type: "bytes" };
import m33 from "pdfjs-dist/cmaps/Adobe-GB1-UCS2.bcmap" with { type: "bytes" };
import m34 from "pdfjs-dist/cmaps/Adobe-Japan1-0.bcmap" with { type: "bytes" };
import m35 from "pdfjs-dist/cmaps/Adobe-Japan1-1.bcmap" with { type: "bytes" };
import m36 from "pdfjs-dist/cmaps/Adobe-Japan1-2.bcmap" with { type: "bytes" };
import m37 from "pdfjs-dist/cmaps/Adobe-Japan1-3.bcmap" with { type: "bytes" };
import m38 from "pdfjs-dist/cmaps/Adobe-Japan1-4.bcmap" with { type: "bytes" };
import m39 from "pdfjs-dist/cmaps/Adobe-Japan1-5.bcmap" with { type: "bytes" };
import m40 from "pdfjs-dist/cmaps/Adobe-Japan1-6.bcmap" with { type: "bytes" };
import m41 from "pdfjs-dist/cmaps/Adobe-Japan1-UCS2.bcmap" with { type: "bytes" };
import m42 from "pdfjs-dist/cmaps/Adobe-Korea1-0.bcmap" with { type: "bytes" };
import m43 from "pdfjs-dist/cmaps/Adobe-Korea1-1.bcmap" with { type: "bytes" };
import m44 from "pdfjs-dist/cmaps/Adobe-Korea1-2.bcmap" with { type: "bytes" };
import m45 from "pdfjs-dist/cmaps/Adobe-Korea1-UCS2.bcmap" with { type: "bytes" };
import m46 from "pdfjs-dist/cmaps/B5-H.bcmap" with { type: "bytes" };
import m47 from "pdfjs-dist/cmaps/B5-V.bcmap" with { type: "bytes" };
import m48 from "pdfjs-dist/cmaps/B5pc-H.bcmap" with { type: "bytes" };
import m49 from "pdfjs-dist/cmaps/B5pc-V.bcmap" with { type: "bytes" };
import m50 from "pdfjs-dist/cmaps/CNS-EUC-H.bcmap" with { type: "bytes" };
import m51 from "pdfjs-dist/cmaps/CNS-EUC-V.bcmap" with { type: "bytes" };
import m52 from "pdfjs-dist/cmaps/CNS1-H.bcmap" with { type: "bytes" };
import m53 from "pdfjs-dist/cmaps/CNS1-V.bcmap" with { type: "bytes" };
import m54 from "pdfjs-dist/cmaps/CNS2-H.bcmap" with { type: "bytes" };
import m55 from "pdfjs-dist/cmaps/CNS2-V.bcmap" with { type: "bytes" };
import m56 from "pdfjs-dist/cmaps/ETHK-B5-H.bcmap" with { type: "bytes" };
import m57 from "pdfjs-dist/cmaps/ETHK-B5-V.bcmap" with { type: "bytes" };
import m58 from "pdfjs-dist/cmaps/ETen-B5-H.bcmap" with { type: "bytes" };
import m59 from "pdfjs-dist/cmaps/ETen-B5-V.bcmap" with { type: "bytes" };
import m60 from "pdfjs-dist/cmaps/ETenms-B5-H.bcmap" with { type: "bytes" };
import m61 from "pdfjs-dist/cmaps/ETenms-B5-V.bcmap" with { type: "bytes" };
import m62 from "pdfjs-dist/cmaps/EUC-H.bcmap" with { type: "bytes" };
import m63 from "pdfjs-dist/cmaps/EUC-V.bcmap" with { type: "bytes" };
import m64 from "pdfjs-dist/cmaps/Ext-H.bcmap" with { type: "bytes" };
import m65 from "pdfjs-dist/cmaps/Ext-RKSJ-H.bcmap" with { type: "bytes" };
import m66 from "pdfjs-dist/cmaps/Ext-RKSJ-V.bcmap" with { type: "bytes" };
import m67 from "pdfjs-dist/cmaps/Ext-V.bcmap" with { type: "bytes" };
import m68 from "pdfjs-dist/cmaps/GB-EUC-H.bcmap" with { type: "bytes" };
import m69 from "pdfjs-dist/cmaps/GB-EUC-V.bcmap" with { type: "bytes" };
import m70 from "pdfjs-dist/cmaps/GB-H.bcmap" with { type: "bytes" };
import m71 from "pdfjs-dist/cmaps/GB-V.bcmap" with { type: "bytes" };
import m72 from "pdfjs-dist/cmaps/GBK-EUC-H.bcmap" with { type: "bytes" };
import m73 from "pdfjs-dist/cmaps/GBK-EUC-V.bcmap" with { type: "bytes" };
import m74 from "pdfjs-dist/cmaps/GBK2K-H.bcmap" with { type: "bytes" };
import m75 from "pdfjs-dist/cmaps/GBK2K-V.bcmap" with { type: "bytes" };
import m76 from "pdfjs-dist/cmaps/GBKp-EUC-H.bcmap" with { type: "bytes" };
import m77 from "pdfjs-dist/cmaps/GBKp-EUC-V.bcmap" with { type: "bytes" };
import m78 from "pdfjs-dist/cmaps/GBT-EUC-H.bcmap" with { type: "bytes" };
import m79 from "pdfjs-dist/cmaps/GBT-EUC-V.bcmap" with { type: "bytes" };
import m80 from "pdfjs-dist/cmaps/GBT-H.bcmap" with { type: "bytes" };
import m81 from "pdfjs-dist/cmaps/GBT-V.bcmap" with { type: "bytes" };
import m82 from "pdfjs-dist/cmaps/GBTpc-EUC-H.bcmap" with { type: "bytes" };
import m83 from "pdfjs-dist/cmaps/GBTpc-EUC-V.bcmap" with { type: "bytes" };
import m84 from "pdfjs-dist/cmaps/GBpc-EUC-H.bcmap" with { type: "bytes" };
import m85 from "pdfjs-dist/cmaps/GBpc-EUC-V.bcmap" with { type: "bytes" };
import m86 from "pdfjs-dist/cmaps/H.bcmap" with { type: "bytes" };
import m87 from "pdfjs-dist/cmaps/HKdla-B5-H.bcmap" with { type: "bytes" };
import m88 from "pdfjs-dist/cmaps/HKdla-B5-V.bcmap" with { type: "bytes" };
import m89 from "pdfjs-dist/cmaps/HKdlb-B5-H.bcmap" with { type: "bytes" };
import m90 from "pdfjs-dist/cmaps/HKdlb-B5-V.bcmap" with { type: "bytes" };
import m91 from "pdfjs-dist/cmaps/HKgccs-B5-H.bcmap" with { type: "bytes" };
import m92 from "pdfjs-dist/cmaps/HKgccs-B5-V.bcmap" with { type: "bytes" };
import m93 from "pdfjs-dist/cmaps/HKm314-B5-H.bcmap" with { type: "bytes" };
import m94 from "pdfjs-dist/cmaps/HKm314-B5-V.bcmap" with { type: "bytes" };
import m95 from "pdfjs-dist/cmaps/HKm471-B5-H.bcmap" with { type: "bytes" };
import m96 from "pdfjs-dist/cmaps/HKm471-B5-V.bcmap" with { type: "bytes" };
import m97 from "pdfjs-dist/cmaps/HKscs-B5-H.bcmap" with { type: "bytes" };
import m98 from "pdfjs-dist/cmaps/HKscs-B5-V.bcmap" with { type: "bytes" };
import m99 from "pdfjs-dist/cmaps/Hankaku.bcmap" with { type: "bytes" };
import m100 from "pdfjs-dist/cmaps/Hiragana.bcmap" with { type: "bytes" };
import m101 from "pdfjs-dist/cmaps/KSC-EUC-H.bcmap" with { type: "bytes" };
import m102 from "pdfjs-dist/cmaps/KSC-EUC-V.bcmap" with { type: "bytes" };
import m103 from "pdfjs-dist/cmaps/KSC-H.bcmap" with { type: "bytes" };
import m104 from "pdfjs-dist/cmaps/KSC-Johab-H.bcmap" with { type: "bytes" };
import m105 from "pdfjs-dist/cmaps/KSC-Johab-V.bcmap" with { type: "bytes" };
import m106 from "pdfjs-dist/cmaps/KSC-V.bcmap" with { type: "bytes" };
import m107 from "pdfjs-dist/cmaps/KSCms-UHC-H.bcmap" with { type: "bytes" };
import m108 from "pdfjs-dist/cmaps/KSCms-UHC-HW-H.bcmap" with { type: "bytes" };
import m109 from "pdfjs-dist/cmaps/KSCms-UHC-HW-V.bcmap" with { type: "bytes" };
import m110 from "pdfjs-dist/cmaps/KSCms-UHC-V.bcmap" with { type: "bytes" };
import m111 from "pdfjs-dist/cmaps/KSCpc-EUC-H.bcmap" with { type: "bytes" };
import m112 from "pdfjs-dist/cmaps/KSCpc-EUC-V.bcmap" with { type: "bytes" };
import m113 from "pdfjs-dist/cmaps/Katakana.bcmap" with { type: "bytes" };
import m114 from "pdfjs-dist/cmaps/NWP-H.bcmap" with { type: "bytes" };
import m115 from "pdfjs-dist/cmaps/NWP-V.bcmap" with { type: "bytes" };
import m116 from "pdfjs-dist/cmaps/RKSJ-H.bcmap" with { type: "bytes" };
import m117 from "pdfjs-dist/cmaps/RKSJ-V.bcmap" with { type: "bytes" };
import m118 from "pdfjs-dist/cmaps/Roman.bcmap" with { type: "bytes" };
import m119 from "pdfjs-dist/cmaps/UniCNS-UCS2-H.bcmap" with { type: "bytes" };
import m120 from "pdfjs-dist/cmaps/UniCNS-UCS2-V.bcmap" with { type: "bytes" };
import m121 from "pdfjs-dist/cmaps/UniCNS-UTF16-H.bcmap" with { type: "bytes" };
import m122 from "pdfjs-dist/cmaps/UniCNS-UTF16-V.bcmap" with { type: "bytes" };
import m123 from "pdfjs-dist/cmaps/UniCNS-UTF32-H.bcmap" with { type: "bytes" };
import m124 from "pdfjs-dist/cmaps/UniCNS-UTF32-V.bcmap" with { type: "bytes" };
import m125 from "pdfjs-dist/cmaps/UniCNS-UTF8-H.bcmap" with { type: "bytes" };
import m126 from "pdfjs-dist/cmaps/UniCNS-UTF8-V.bcmap" with { type: "bytes" };
import m127 from "pdfjs-dist/cmaps/UniGB-UCS2-H.bcmap" with { type: "bytes" };
import m128 from "pdfjs-dist/cmaps/UniGB-UCS2-V.bcmap" with { type: "bytes" };
import m129 from "pdfjs-dist/cmaps/UniGB-UTF16-H.bcmap" with { type: "bytes" };
import m130 from "pdfjs-dist/cmaps/UniGB-UTF16-V.bcmap" with { type: "bytes" };
import m131 from "pdfjs-dist/cmaps/UniGB-UTF32-H.bcmap" with { type: "bytes" };
import m132 from "pdfjs-dist/cmaps/UniGB-UTF32-V.bcmap" with { type: "bytes" };
import m133 from "pdfjs-dist/cmaps/UniGB-UTF8-H.bcmap" with { type: "bytes" };
import m134 from "pdfjs-dist/cmaps/UniGB-UTF8-V.bcmap" with { type: "bytes" };
import m135 from "pdfjs-dist/cmaps/UniJIS-UCS2-H.bcmap" with { type: "bytes" };
import m136 from "pdfjs-dist/cmaps/UniJIS-UCS2-HW-H.bcmap" with { type: "bytes" };
import m137 from "pdfjs-dist/cmaps/UniJIS-UCS2-HW-V.bcmap" with { type: "bytes" };
import m138 from "pdfjs-dist/cmaps/UniJIS-UCS2-V.bcmap" with { type: "bytes" };
import m139 from "pdfjs-dist/cmaps/UniJIS-UTF16-H.bcmap" with { type: "bytes" };
import m140 from "pdfjs-dist/cmaps/UniJIS-UTF16-V.bcmap" with { type: "bytes" };
import m141 from "pdfjs-dist/cmaps/UniJIS-UTF32-H.bcmap" with { type: "bytes" };
import m142 from "pdfjs-dist/cmaps/UniJIS-UTF32-V.bcmap" with { type: "bytes" };
import m143 from "pdfjs-dist/cmaps/UniJIS-UTF8-H.bcmap" with { type: "bytes" };
import m144 from "pdfjs-dist/cmaps/UniJIS-UTF8-V.bcmap" with { type: "bytes" };
import m145 from "pdfjs-dist/cmaps/UniJIS2004-UTF16-H.bcmap" with { type: "bytes" };
import m146 from "pdfjs-dist/cmaps/UniJIS2004-UTF16-V.bcmap" with { type: "bytes" };
import m147 from "pdfjs-dist/cmaps/UniJIS2004-UTF32-H.bcmap" with { type: "bytes" };
import m148 from "pdfjs-dist/cmaps/UniJIS2004-UTF32-V.bcmap" with { type: "bytes" };
import m149 from "pdfjs-dist/cmaps/UniJIS2004-UTF8-H.bcmap" with { type: "bytes" };
import m150 from "pdfjs-dist/cmaps/UniJIS2004-UTF8-V.bcmap" with { type: "bytes" };
import m151 from "pdfjs-dist/cmaps/UniJISPro-UCS2-HW-V.bcmap" with { type: "bytes" };
import m152 from "pdfjs-dist/cmaps/UniJISPro-UCS2-V.bcmap" with { type: "bytes" };
import m153 from "pdfjs-dist/cmaps/UniJISPro-UTF8-V.bcmap" with { type: "bytes" };
import m154 from "pdfjs-dist/cmaps/UniJISX0213-UTF32-H.bcmap" with { type: "bytes" };
import m155 from "pdfjs-dist/cmaps/UniJISX0213-UTF32-V.bcmap" with { type: "bytes" };
import m156 from "pdfjs-dist/cmaps/UniJISX02132004-UTF32-H.bcmap" with { type: "bytes" };
import m157 from "pdfjs-dist/cmaps/UniJISX02132004-UTF32-V.bcmap" with { type: "bytes" };
import m158 from "pdfjs-dist/cmaps/UniKS-UCS2-H.bcmap" with { type: "bytes" };
import m159 from "pdfjs-dist/cmaps/UniKS-UCS2-V.bcmap" with { type: "bytes" };
import m160 from "pdfjs-dist/cmaps/UniKS-UTF16-H.bcmap" with { type: "bytes" };
import m161 from "pdfjs-dist/cmaps/UniKS-UTF16-V.bcmap" with { type: "bytes" };
import m162 from "pdfjs-dist/cmaps/UniKS-UTF32-H.bcmap" with { type: "bytes" };
import m163 from "pdfjs-dist/cmaps/UniKS-UTF32-V.bcmap" with { type: "bytes" };
import m164 from "pdfjs-dist/cmaps/UniKS-UTF8-H.bcmap" with { type: "bytes" };
import m165 from "pdfjs-dist/cmaps/UniKS-UTF8-V.bcmap" with { type: "bytes" };
import m166 from "pdfjs-dist/cmaps/V.bcmap" with { type: "bytes" };
import m167 from "pdfjs-dist/cmaps/WP-Symbol.bcmap" with { type: "bytes" };

// deno-fmt-ignore
export const CMAPS: Record<string, Uint8Array> = {
  "78-EUC-H": m0, "78-EUC-V": m1, "78-H": m2, "78-RKSJ-H": m3, "78-RKSJ-V": m4, "78-V": m5,
  "78ms-RKSJ-H": m6, "78ms-RKSJ-V": m7, "83pv-RKSJ-H": m8, "90ms-RKSJ-H": m9, "90ms-RKSJ-V": m10,
  "90msp-RKSJ-H": m11, "90msp-RKSJ-V": m12, "90pv-RKSJ-H": m13, "90pv-RKSJ-V": m14, "Add-H": m15,
  "Add-RKSJ-H": m16, "Add-RKSJ-V": m17, "Add-V": m18, "Adobe-CNS1-0": m19, "Adobe-CNS1-1": m20,
  "Adobe-CNS1-2": m21, "Adobe-CNS1-3": m22, "Adobe-CNS1-4": m23, "Adobe-CNS1-5": m24,
  "Adobe-CNS1-6": m25, "Adobe-CNS1-UCS2": m26, "Adobe-GB1-0": m27, "Adobe-GB1-1": m28,
  "Adobe-GB1-2": m29, "Adobe-GB1-3": m30, "Adobe-GB1-4": m31, "Adobe-GB1-5": m32,
  "Adobe-GB1-UCS2": m33, "Adobe-Japan1-0": m34, "Adobe-Japan1-1": m35, "Adobe-Japan1-2": m36,
  "Adobe-Japan1-3": m37, "Adobe-Japan1-4": m38, "Adobe-Japan1-5": m39, "Adobe-Japan1-6": m40,
  "Adobe-Japan1-UCS2": m41, "Adobe-Korea1-0": m42, "Adobe-Korea1-1": m43, "Adobe-Korea1-2": m44,
  "Adobe-Korea1-UCS2": m45, "B5-H": m46, "B5-V": m47, "B5pc-H": m48, "B5pc-V": m49,
  "CNS-EUC-H": m50, "CNS-EUC-V": m51, "CNS1-H": m52, "CNS1-V": m53, "CNS2-H": m54, "CNS2-V": m55,
  "ETHK-B5-H": m56, "ETHK-B5-V": m57, "ETen-B5-H": m58, "ETen-B5-V": m59, "ETenms-B5-H": m60,
  "ETenms-B5-V": m61, "EUC-H": m62, "EUC-V": m63, "Ext-H": m64, "Ext-RKSJ-H": m65,
  "Ext-RKSJ-V": m66, "Ext-V": m67, "GB-EUC-H": m68, "GB-EUC-V": m69, "GB-H": m70, "GB-V": m71,
  "GBK-EUC-H": m72, "GBK-EUC-V": m73, "GBK2K-H": m74, "GBK2K-V": m75, "GBKp-EUC-H": m76,
  "GBKp-EUC-V": m77, "GBT-EUC-H": m78, "GBT-EUC-V": m79, "GBT-H": m80, "GBT-V": m81,
  "GBTpc-EUC-H": m82, "GBTpc-EUC-V": m83, "GBpc-EUC-H": m84, "GBpc-EUC-V": m85, "H": m86,
  "HKdla-B5-H": m87, "HKdla-B5-V": m88, "HKdlb-B5-H": m89, "HKdlb-B5-V": m90, "HKgccs-B5-H": m91,
  "HKgccs-B5-V": m92, "HKm314-B5-H": m93, "HKm314-B5-V": m94, "HKm471-B5-H": m95,
  "HKm471-B5-V": m96, "HKscs-B5-H": m97, "HKscs-B5-V": m98, "Hankaku": m99, "Hiragana": m100,
  "KSC-EUC-H": m101, "KSC-EUC-V": m102, "KSC-H": m103, "KSC-Johab-H": m104, "KSC-Johab-V": m105,
  "KSC-V": m106, "KSCms-UHC-H": m107, "KSCms-UHC-HW-H": m108, "KSCms-UHC-HW-V": m109,
  "KSCms-UHC-V": m110, "KSCpc-EUC-H": m111, "KSCpc-EUC-V": m112, "Katakana": m113, "NWP-H": m114,
  "NWP-V": m115, "RKSJ-H": m116, "RKSJ-V": m117, "Roman": m118, "UniCNS-UCS2-H": m119,
  "UniCNS-UCS2-V": m120, "UniCNS-UTF16-H": m121, "UniCNS-UTF16-V": m122, "UniCNS-UTF32-H": m123,
  "UniCNS-UTF32-V": m124, "UniCNS-UTF8-H": m125, "UniCNS-UTF8-V": m126, "UniGB-UCS2-H": m127,
  "UniGB-UCS2-V": m128, "UniGB-UTF16-H": m129, "UniGB-UTF16-V": m130, "UniGB-UTF32-H": m131,
  "UniGB-UTF32-V": m132, "UniGB-UTF8-H": m133, "UniGB-UTF8-V": m134, "UniJIS-UCS2-H": m135,
  "UniJIS-UCS2-HW-H": m136, "UniJIS-UCS2-HW-V": m137, "UniJIS-UCS2-V": m138, "UniJIS-UTF16-H": m139,
  "UniJIS-UTF16-V": m140, "UniJIS-UTF32-H": m141, "UniJIS-UTF32-V": m142, "UniJIS-UTF8-H": m143,
  "UniJIS-UTF8-V": m144, "UniJIS2004-UTF16-H": m145, "UniJIS2004-UTF16-V": m146,
  "UniJIS2004-UTF32-H": m147, "UniJIS2004-UTF32-V": m148, "UniJIS2004-UTF8-H": m149,
  "UniJIS2004-UTF8-V": m150, "UniJISPro-UCS2-HW-V": m151, "UniJISPro-UCS2-V": m152,
  "UniJISPro-UTF8-V": m153, "UniJISX0213-UTF32-H": m154, "UniJISX0213-UTF32-V": m155,
  "UniJISX02132004-UTF32-H": m156, "UniJISX02132004-UTF32-V": m157, "UniKS-UCS2-H": m158,
  "UniKS-UCS2-V": m159, "UniKS-UTF16-H": m160, "UniKS-UTF16-V": m161, "UniKS-UTF32-H": m162,
  "UniKS-UTF32-V": m163, "UniKS-UTF8-H": m164, "UniKS-UTF8-V": m165, "V": m166, "WP-Symbol": m167,
};
