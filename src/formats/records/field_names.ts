// What the fields of a bookmark are called in exports, in people's own tables, and in the main
// languages. Within a field the likeliest name comes first. Case, accents and spaces do not count.
import { fold } from "../../base/text/fold.ts";
import type { Field } from "../files/columns.ts";

const WRITTEN_NAMES: Record<Field, string> = {
  url: `html_url url link href uri page_url bookmark_url link_url address web_address website 网址
    链接 resolved_url given_url original_url article_url source_url web_url hyperlink permalink
    url_string homepage webpage weblink adresse webadresse webseite verknüpfung lien site_web
    enlace vínculo dirección sitio_web ligação endereço collegamento indirizzo koppeling adres
    bağlantı länk odkaz tautan liên_kết ลิงก์ ссылка адрес сайт посилання 網址 連結 鏈接 地址 链接地址 リンク
    アドレス 링크 주소 رابط الرابط`,
  title: `title name_with_owner name page_title 标题 名称 resolved_title given_title link_title
    article_title bookmark_title website_title site_name headline titel bezeichnung titre
    nom título nombre nome titolo naam tytuł nazwa başlık rubrik namn název judul tiêu_đề ชื่อ
    название заголовок имя назва 標題 名稱 题目 名字 网站名称 タイトル 名前 題名 제목 이름 عنوان العنوان`,
  folder: `folder folder_path folders collection category 文件夹 分类 folder_name collection_name
    categories group list session ordner kategorie sammlung dossier catégorie carpeta categoría
    colección pasta cartella map categorie kategoria klasör mapp kategori složka thư_mục папка
    категория 資料夾 分類 类别 目录 分组 フォルダ フォルダー カテゴリ カテゴリー 폴더 분류 카테고리 مجلد`,
  tags: `tags tag labels keywords document_tags 标签 tag_names tag_list topics repository_topics
    keyword hashtags schlagwörter schlagworte stichwörter stichworte étiquettes mots_clés
    etiquetas palabras_clave palavras_chave etichette parole_chiave trefwoorden tagi etiketler
    taggar štítky thẻ แท็ก теги тэги метки 標籤 关键词 タグ キーワード 태그 وسوم`,
  note: `note notes comment comments description excerpt selection highlights 备注 描述 desc summary
    abstract abstract_note remark remarks memo annotation annotations notiz notizen kommentar
    beschreibung anmerkung anmerkungen bemerkung remarque remarques commentaire commentaires
    résumé nota notas comentario comentarios descripción descrição observações commento
    descrizione notitie opmerking opmerkingen omschrijving beschrijving notatka komentarz opis
    açıklama anteckning poznámka catatan ghi_chú โน้ต заметка заметки примечание комментарий описание
    備註 说明 說明 简介 笔记 筆記 摘要 评论 メモ 備考 コメント 説明 메모 설명 비고 댓글 ملاحظات وصف`,
  date: `starred_at time_added created created_at timestamp date_added added added_at add_date
    saved_at saved_date date_saved date_created date time 日期 时间 saved added_on saved_on
    created_on creation_date created_time created_date create_date bookmarked_at accessed datum
    hinzugefügt hinzugefügt_am erstellt erstellt_am date_d'ajout fecha data dátum tarih tanggal
    ngày дата добавлено 時間 添加时间 创建时间 收藏时间 添加日期 日付 作成日 追加日 날짜 تاريخ التاريخ`,
  text: "text_content full_text page_text html_content html",
};

/** A name as it is compared. */
export function nameKey(name: string): string {
  return fold(name).replace(/[\s_-]/g, "").replace(/[:：]$/, "");
}

/** The key of a name without the remark that may follow it, as in "Tags (comma separated)". */
export function stemKey(name: string): string {
  return nameKey(name).replace(/(?<=.)[(/].*/s, "");
}

/** The keys of names that are written with spaces between them. */
export function keysOf(names: string): string[] {
  return names.split(/\s+/).filter(Boolean).map(nameKey);
}

export const FIELD_NAMES = Object.fromEntries(
  Object.entries(WRITTEN_NAMES).map(([field, names]) => [field, keysOf(names)]),
) as Record<Field, string[]>;

const FIELDS_BY_KEY = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, keys]) => keys.map((key) => [key, field as Field])),
);

export function fieldNamed(name: string): Field | undefined {
  return FIELDS_BY_KEY.get(stemKey(name));
}

const LIST_NAMES = new Set(keysOf(
  `bookmarks bookmark links urls items entries children data results records rows list tabs cards
  posts articles favorites favourites saved saves pages sites websites stars reading_list 书签 链接`,
));

/** Whether a JSON key or a database table is named as a list of bookmarks would be. */
export function namesList(name: string): boolean {
  return LIST_NAMES.has(nameKey(name));
}
